import type { ClientId } from '../../../model/client-id.ts';
import { objectAt, type JsonObject } from '../../../model/json.ts';
import type { Host } from '../../../platform/host.ts';
import { appDataDir, pathsOf } from '../../../platform/paths.ts';
import { clientFiles } from '../../client-files.ts';
import type { Client } from '../../client.ts';
import { defineClient, type ClientRecord } from '../../define-client.ts';
import { lenientDialect } from '../../dialects/lenient.ts';
import { invalid } from '../../entry.ts';
import { skillsIn } from '../../places.ts';
import { fieldsOf } from '../../resolving/definitions.ts';
import type { ToolUse } from '../../tool-use.ts';
import { MAX_CALL_MS } from '../../tools/call-limit.ts';

/** Trae's international and Chinese editions share no file. */
const INTERNATIONAL = { appFolder: 'Trae', homeFolder: '.trae' };
const CHINESE = { appFolder: 'Trae CN', homeFolder: '.trae-cn' };

/** Trae takes its call limit from the entry's headers or from its command's variables, as a string. */
const LIMIT = { RUN_MCP_TIMEOUT_MS: String(MAX_CALL_MS + 60_000) };

type Edition = typeof INTERNATIONAL;

const lenient = lenientDialect();

const common: Omit<ClientRecord, 'id' | 'name' | 'traces' | 'sources' | 'destinations'> = {
  knownFrom: { read: 'documents' },
  // Trae reads a project's file only after a switch in the app is turned on, and no file shows that switch.
  unconfirmed: ['files', 'precedence', 'switch'],
  words: {
    projectFolders: ['.trae'],
    pathNames: ['Trae', 'Trae CN', '.trae-cn'],
    keys: ['RUN_MCP_TIMEOUT_MS', 'START_MCP_TIMEOUT_MS'],
  },
  logName: /^trae/i,
  dialect: {
    ...lenient,
    variables: { pattern: /\$\{(?<computed>workspaceFolder)\}/g, unset: 'literal' },
    doubt: (raw) =>
      typeof raw.command === 'string' && raw.command.includes(' ')
        ? invalid('space-in-command', 'command')
        : lenient.doubt?.(raw),
    http: (url) => ({ url, headers: LIMIT }),
    stdio: (command, args) => ({ ...withoutSpace(command, args), env: LIMIT }),
  },
};

/** Stands for whichever edition of Trae is installed, or for the international one when both are. */
export const trae = defineClient({
  ...common,
  id: 'trae',
  name: 'Trae',
  traces: (host) => [userDir(host, editionOf(host))],
  ...filesOf('trae', editionOf),
  toolUse: toolUseOf(editionOf),
});

const chineseFiles = filesOf('trae-cn', () => CHINESE);

/** Trae CN is a client of its own only beside the international edition, so that no file is reported twice. */
export const traeCn = defineClient({
  ...common,
  id: 'trae-cn',
  name: 'Trae CN',
  traces: (host) => (editionOf(host) === CHINESE ? [] : [userDir(host, CHINESE)]),
  ...chineseFiles,
  sources: (reader, folder) =>
    chineseFiles.sources(reader, folder).map((source) => ({
      ...source,
      borrowed: source.folder !== undefined || editionOf(reader.host) === CHINESE,
    })),
  toolUse: toolUseOf(() => CHINESE),
});

function toolUseOf(edition: (host: Host) => Edition): ToolUse {
  return {
    cap: { tools: 40, descriptionCharacters: 8000, shared: true },
    callLimit: {
      defaults: {},
      configured(_, server) {
        const table = objectAt(fieldsOf(server), [fieldsOf(server).command === undefined ? 'headers' : 'env']);
        return Number(table.RUN_MCP_TIMEOUT_MS) || undefined;
      },
      knownBy: 'read',
    },
    skillFolders: ({ host }, folder) => skillsIn(host, [edition(host).homeFolder], folder, ['.trae']),
  };
}

function userDir(host: Host, { appFolder }: Edition): string {
  return pathsOf(host).join(appDataDir(host), appFolder, 'User');
}

function filesOf(id: ClientId, edition: (host: Host) => Edition): Pick<Client, 'sources' | 'destinations'> {
  const { sources, destinations } = clientFiles(id, {
    userDir: (host) => userDir(host, edition(host)),
    projectFile: '.trae/mcp.json',
  });
  return { sources, destinations };
}

function editionOf(host: Host): Edition {
  return [INTERNATIONAL, CHINESE].find((edition) => host.files.info(userDir(host, edition))) ?? INTERNATIONAL;
}

/** Trae splits `command` at a space, which Studio's own name holds. So the system's launcher starts the program. */
function withoutSpace(command: string, args: readonly string[]): JsonObject {
  if (!command.includes(' ')) return { command, args };
  return command.startsWith('/')
    ? { command: '/usr/bin/env', args: [command, ...args] }
    : // Without `call`, cmd drops the quotes around the program as soon as an argument has quotes too.
      { command: 'cmd', args: ['/c', 'call', command, ...args] };
}
