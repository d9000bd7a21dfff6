import { stringsAt } from '../../../../model/json.ts';
import { BUILT_IN_TOOLS } from '../../../../model/of-studio/tools.ts';
import { appDataDir, inHome, pathsOf } from '../../../../platform/paths.ts';
import { clientFiles, kept } from '../../../client-files.ts';
import { defineClient } from '../../../define-client.ts';
import { lenientDialect } from '../../../dialects/lenient.ts';
import { inEditorWindows } from '../../../logs/find-files.ts';
import { taggedEditorMessage } from '../../../logs/messages.ts';
import { skillsIn } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import { pathOf } from '../../../resolving/definitions.ts';
import type { Server } from '../../../resolving/server.ts';
import { hiddenByEntry } from '../../../tools/entry-filter.ts';
import { accessByPermissions } from './permissions.ts';

const APPROVED = 'autoApprove';

const { userDir, userPath, source, sources, destinations } = clientFiles('kiro', {
  userDir: '.kiro',
  dirVariable: 'KIRO_HOME',
  userFile: 'settings/mcp.json',
  // Kiro's CLI obeys `KIRO_HOME`, but its IDE may not, so the config in `~/.kiro` is always checked too.
  weakerUserDirs: (host) => [inHome(host, '.kiro')],
  projectFile: '.kiro/settings/mcp.json',
});

/** Kiro's IDE and CLI share their config files, so they count as one client. */
export const kiro = defineClient({
  id: 'kiro',
  name: 'Kiro',
  knownFrom: { read: 'documents' },
  unconfirmed: ['files'],
  words: {
    projectFolders: ['.kiro'],
    pathNames: ['Kiro', 'kiro-cli', 'settings', 'permissions.yaml'],
    keys: [APPROVED, 'rules'],
    variables: ['KIRO_HOME'],
  },
  program: 'kiro-cli',
  traces: (host) => [inHome(host, '.kiro'), userDir(host), pathsOf(host).join(appDataDir(host), 'Kiro')],
  logName: /^kiro/i,
  log: {
    knownBy: 'reported',
    files: (host) =>
      inEditorWindows(
        host,
        pathsOf(host).join(appDataDir(host), 'Kiro'),
        'exthost',
        'kiro.kiroAgent',
        'Kiro - MCP Logs.log',
      ),
    message: taggedEditorMessage(),
    // Kiro's "MCP connection closed" does not count as a failure, because it is also logged when a window closes.
    wording: { connected: /^Successfully connected and synced tools/, failed: /^Error connecting to MCP server/ },
  },
  dialect: { ...lenientDialect(), variables: { pattern: /\$\{(?<name>\w+)\}/g, unset: 'literal' } },
  sources,
  destinations,
  unreadFiles: ({ host }) => [kept(source('user', inHome(host, '.kiro', 'mcp.json')))],
  toolUse: {
    callLimit: {
      defaults: { http: 120_000, stdio: 120_000 },
      setting: { key: 'timeout', unitMs: 1 },
      knownBy: 'reported',
    },
    access(reader, server) {
      const ruled = permissionsFor(reader, server);
      return ({ name }) =>
        hiddenByEntry(server, { exclude: 'disabledTools' }, name) ??
        ruled(name) ?? {
          verdict: approved(server).some((item) => item === '*' || item === name) ? 'allowed' : 'asks',
        };
    },
    preApproval: (reader, server) =>
      approved(server).includes('*') || isRestricted(reader, server)
        ? []
        : [
            {
              kind: 'set',
              target: server.top.source.target,
              path: [...pathOf(server.top), APPROVED],
              value: [...approved(server), '*'],
            },
          ],
    skillFolders: ({ host }, folder) =>
      skillsIn(host, [...new Set([userDir(host), inHome(host, '.kiro')])], folder, ['.kiro']),
  },
});

function approved({ raw }: Server): string[] {
  return stringsAt(raw, [APPROVED]);
}

function permissionsFor(reader: Reader, { name }: Server): ReturnType<typeof accessByPermissions> {
  return accessByPermissions(reader, userPath(reader.host, 'settings/permissions.yaml'), name);
}

/** Whether a deny or ask rule covers one of Studio's tools. `autoApprove` cannot override such a rule. */
function isRestricted(reader: Reader, server: Server): boolean {
  const ruled = permissionsFor(reader, server);
  return BUILT_IN_TOOLS.some(({ name }) => (ruled(name)?.verdict ?? 'allowed') !== 'allowed');
}
