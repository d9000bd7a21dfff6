import { objectAt, type JsonObject } from '../../../model/json.ts';
import type { Host } from '../../../platform/host.ts';
import { inAppData, pathsOf } from '../../../platform/paths.ts';
import { clientFiles } from '../../client-files.ts';
import { lenientDialect } from '../../dialects/lenient.ts';
import { defineEditions } from '../../editions.ts';
import { invalid } from '../../entry.ts';
import { editorLog } from '../../logs/editor-log.ts';
import { skillsIn } from '../../places.ts';
import { fieldsOf } from '../../resolving/definitions.ts';
import { MAX_CALL_MS } from '../../tools/call-limit.ts';

/**
 * Trae's editions. Trae's docs give no config paths, so we use the paths that MCP server installers write to. The
 * folders of TRAE Work still have that edition's old name, TRAE SOLO.
 */
const EDITIONS = [
  { id: 'trae', name: 'Trae', userDir: userDirOf('Trae'), homeFolder: '.trae' },
  { id: 'trae-cn', name: 'Trae CN', userDir: userDirOf('Trae CN'), homeFolder: '.trae-cn' },
  { id: 'trae-work', name: 'TRAE Work', userDir: userDirOf('TRAE SOLO'), homeFolder: '.trae' },
  { id: 'trae-work-cn', name: 'TRAE Work CN', userDir: userDirOf('TRAE SOLO CN'), homeFolder: '.trae-cn' },
] as const;

/** Raises Trae's tool-call timeout. Trae reads this string from the `headers` or `env` of a server's entry. */
const LONG_TIMEOUT = { RUN_MCP_TIMEOUT_MS: String(MAX_CALL_MS + 60_000) };

type Edition = (typeof EDITIONS)[number];

const lenient = lenientDialect();

export const traeEditions = defineEditions<Edition>(EDITIONS, (id, editionOn) => {
  const files = clientFiles(id, {
    userDir: (host) => editionOn(host).userDir(host),
    projectFile: '.trae/mcp.json',
  });
  return {
    knownFrom: { read: 'documents' },
    files,
    // Marks our knowledge of Trae's config as uncertain. For example, Trae reads a project's config only if the user
    // turns that on in the app, and no file records that choice.
    unconfirmed: ['files', 'precedence', 'switch'],
    publicNames: {
      pathNames: ['Trae', 'Trae CN', 'TRAE SOLO', 'TRAE SOLO CN', '.trae-cn'],
      keys: ['RUN_MCP_TIMEOUT_MS', 'START_MCP_TIMEOUT_MS'],
    },
    logName: /^trae/i,
    noCallCauses: ['chat-mode', 'tool-switches'],
    dialect: {
      ...lenient,
      variables: { pattern: /\$\{(?<computed>workspaceFolder)\}/g, unset: 'literal' },
      possibleProblem: (raw) =>
        typeof raw.command === 'string' && raw.command.includes(' ')
          ? invalid('space-in-command', 'command')
          : lenient.possibleProblem?.(raw),
      http: (url) => ({ url, headers: LONG_TIMEOUT }),
      stdio: (command, args) => ({ ...withoutSpace(command, args), env: LONG_TIMEOUT }),
    },
    log: editorLog({
      knownBy: 'reported',
      appDirs: (host) => [pathsOf(host).dirname(files.userDir(host))],
      windowFile: () => 'exthost/mcp-servers-host.log',
      tag: (name) => `[mcp.config.usrlocalmcp.${name}] `,
      // We ignore Trae's log line "#onClose Disconnected": it can mean a lost connection or just a closed window.
      wording: {
        starting: /^MCPServerManager#start Connecting/,
        connected: /^MCPServerManager#(?:start Connected\.|listTools Got tools)/,
        failed: /^\w+#\$?start Fail to start/,
      },
    }),
    toolUse: {
      cap: { tools: 40, descriptionCharacters: 8000, shared: true },
      callLimit: {
        defaults: {},
        configured(_, server) {
          const table = objectAt(fieldsOf(server), [fieldsOf(server).command === undefined ? 'headers' : 'env']);
          return Number(table.RUN_MCP_TIMEOUT_MS) || undefined;
        },
        knownBy: 'read',
      },
      skillFolders: ({ host }, folder) => skillsIn(host, [editionOn(host).homeFolder], folder, ['.trae']),
    },
  };
});

function userDirOf(appFolder: string): (host: Host) => string {
  return (host) => inAppData(host, appFolder, 'User');
}

/**
 * Trae splits a server's `command` at spaces, and Studio's path contains one. So a command with a space is passed as an
 * argument to `env` or `cmd`, which starts it.
 */
function withoutSpace(command: string, args: readonly string[]): JsonObject {
  if (!command.includes(' ')) return { command, args };
  if (command.startsWith('/')) return { command: '/usr/bin/env', args: [command, ...args] };
  // Without `call`, cmd.exe drops the quotes around the program's path whenever an argument has quotes too.
  return { command: 'cmd', args: ['/c', 'call', command, ...args] };
}
