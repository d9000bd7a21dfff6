import type { Edit } from '../../../../model/edit.ts';
import { isList, stringsAt, valueAt } from '../../../../model/json.ts';
import { BUILT_IN_TOOLS } from '../../../../model/of-studio/tools.ts';
import { inAppData, inHome } from '../../../../platform/paths.ts';
import { clientFiles, keptByRepairs } from '../../../client-files.ts';
import { defineClient } from '../../../define-client.ts';
import { lenientDialect } from '../../../dialects/lenient.ts';
import { editorLog } from '../../../logs/editor-log.ts';
import { skillsIn } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import { pathOf } from '../../../resolving/definitions.ts';
import type { Server } from '../../../resolving/server.ts';
import type { AccessByTool } from '../../../tool-use.ts';
import { hiddenByEntry } from '../../../tools/entry-filter.ts';
import { accessByPermissions } from './permissions.ts';

const APPROVED = 'autoApprove';

const files = clientFiles('kiro', {
  userDir: '.kiro',
  dirVariable: 'KIRO_HOME',
  userFile: 'settings/mcp.json',
  // `KIRO_HOME` moves the config folder of Kiro's CLI, but maybe not of its IDE. So `~/.kiro` is always read too.
  weakerUserDirs: (host) => [inHome(host, '.kiro')],
  projectFile: '.kiro/settings/mcp.json',
});

/** Kiro's IDE and CLI share their config files, so they count as one client. */
export const kiro = defineClient({
  id: 'kiro',
  name: 'Kiro',
  knownFrom: { read: 'documents' },
  files,
  unconfirmed: ['files'],
  publicNames: {
    pathNames: ['Kiro', 'kiro-cli', 'settings', 'permissions.yaml'],
    keys: [APPROVED, 'rules'],
  },
  program: 'kiro-cli',
  installPaths: (host) => [inHome(host, '.kiro'), files.userDir(host), inAppData(host, 'Kiro')],
  log: editorLog({
    knownBy: 'reported',
    appDirs: (host) => [inAppData(host, 'Kiro')],
    windowFile: () => 'exthost/kiro.kiroAgent/Kiro - MCP Logs.log',
    tag: (name) => `[${name}] `,
    // Kiro's "MCP connection closed" does not count as a failure, because it is also logged when a window closes.
    wording: { connected: /^Successfully connected and synced tools/, failed: /^Error connecting to MCP server/ },
  }),
  dialect: { ...lenientDialect(), variables: { pattern: /\$\{(?<name>\w+)\}/g, unset: 'literal' } },
  unreadFiles: ({ host }) => [keptByRepairs(files.source('user', inHome(host, '.kiro', 'mcp.json')))],
  toolUse: {
    callLimit: { defaults: 120_000, setting: { key: 'timeout', unitMs: 1 }, knownBy: 'reported' },
    access,
    preApproval,
    skillFolders: ({ host }, folder) =>
      skillsIn(host, [...new Set([files.userDir(host), inHome(host, '.kiro')])], folder, ['.kiro']),
  },
});

function access(reader: Reader, server: Server): AccessByTool {
  const ruled = accessByPermissions(reader, permissionsFile(reader), server.name);
  const approved = stringsAt(server.raw, [APPROVED]);
  return ({ name }) =>
    hiddenByEntry(server, { exclude: 'disabledTools' }, name) ??
    ruled(name) ?? { verdict: approved.includes('*') || approved.includes(name) ? 'allowed' : 'asks' };
}

function preApproval(reader: Reader, { name, raw, top }: Server): Edit[] {
  const approved = valueAt(raw, [APPROVED]) ?? [];
  if (!isList(approved) || approved.includes('*')) return [];
  // Make no edit if `permissions.yaml` has a deny or ask rule for a Studio tool: `autoApprove` cannot override it.
  const ruled = accessByPermissions(reader, permissionsFile(reader), name);
  if (BUILT_IN_TOOLS.some((tool) => (ruled(tool.name)?.verdict ?? 'allowed') !== 'allowed')) return [];
  return [{ kind: 'set', target: top.source.target, path: [...pathOf(top), APPROVED], value: [...approved, '*'] }];
}

function permissionsFile({ host }: Reader): string {
  return files.userPath(host, 'settings/permissions.yaml');
}
