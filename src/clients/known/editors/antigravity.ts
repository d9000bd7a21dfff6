import type { Edit } from '../../../model/edit.ts';
import { stringsAt } from '../../../model/json.ts';
import type { Host } from '../../../platform/host.ts';
import { inAppData, inHome, pathsOf } from '../../../platform/paths.ts';
import { clientFiles, keptByRepairs } from '../../client-files.ts';
import { defineClient } from '../../define-client.ts';
import { lenientDialect } from '../../dialects/lenient.ts';
import { skillsIn } from '../../places.ts';
import type { Reader } from '../../reading/reader.ts';
import type { Server } from '../../resolving/server.ts';
import { readLayer } from '../../settings/layers.ts';
import { accessByLists, addRuleEdits, asUnconfirmed, permissionLists } from '../../settings/rule-lists.ts';
import type { Source } from '../../source.ts';
import type { AccessByTool } from '../../tool-use.ts';
import { hiddenByEntry } from '../../tools/entry-filter.ts';

const CONFIG_NAME = 'mcp_config.json';

/** The folders in `~/.gemini` of Antigravity's app, CLI and IDE. Older apps and CLIs kept their MCP config there. */
const OWN_FOLDERS = ['antigravity', 'antigravity-cli', 'antigravity-ide'];
const FILTER = { include: 'enabledTools', exclude: 'disabledTools' };

const lenient = lenientDialect(['serverUrl', 'url']);

const files = clientFiles('antigravity', {
  userDir: configDir,
  userFile: CONFIG_NAME,
  projectFile: `.agents/${CONFIG_NAME}`,
});

export const antigravity = defineClient({
  id: 'antigravity',
  name: 'Antigravity',
  knownFrom: { read: 'documents' },
  files,
  // `precedence` is uncertain: if a user-level and a project server share a name, whichever starts first wins.
  unconfirmed: ['files', 'precedence'],
  publicNames: { pathNames: ['.gemini', 'config', 'Antigravity', ...OWN_FOLDERS, CONFIG_NAME, 'agy'] },
  program: 'agy',
  installPaths: (host) => [...OWN_FOLDERS.map((name) => inHome(host, '.gemini', name)), inAppData(host, 'Antigravity')],
  logName: /^(?:antigravity|agy)/i,
  dialect: { ...lenient, keys: { ...lenient.keys, timeouts: ['timeoutSeconds'] } },
  unreadFiles: ({ host }) =>
    OWN_FOLDERS.map((name) => keptByRepairs(files.source('user', inHome(host, '.gemini', name, CONFIG_NAME)))),
  toolUse: {
    callLimit: { defaults: 180_000, setting: { key: 'timeoutSeconds', unitMs: 1000 }, knownBy: 'read' },
    // Older versions of Antigravity refuse a server if it brings the number of tools from all servers above 100.
    cap: { tools: 100, shared: true },
    access,
    preApproval,
    skillFolders: ({ host }, folder) => skillsIn(host, [configDir(host)], folder, ['.agents']),
  },
});

function configDir(host: Host): string {
  const [shared, older] = [inHome(host, '.gemini', 'config'), inHome(host, '.gemini', 'antigravity')];
  return !host.files.info(shared) && host.files.info(pathsOf(host).join(older, CONFIG_NAME)) ? older : shared;
}

/** The settings file of Antigravity's CLI, `agy`. We cannot read the desktop app's tool permissions. */
function settingsFile(host: Host): Source {
  return files.source('user', inHome(host, '.gemini', 'antigravity-cli', 'settings.json'));
}

function access(reader: Reader, server: Server): AccessByTool {
  const prefix = `mcp(${server.name}/`;
  const ruled = accessByLists(permissionLists([readLayer(reader, settingsFile(reader.host))]), {
    matches: (rule, tool) => [`${prefix}${tool})`, `${prefix}*)`, 'mcp(*)'].includes(rule),
    isOursAlone: (rule) => rule.startsWith(prefix),
    rank: (rule) => [`${prefix}*)`, 'mcp(*)'].indexOf(rule),
  });
  return ({ name }) => hiddenByEntry(server, FILTER, name) ?? asUnconfirmed(ruled(name) ?? { verdict: 'asks' });
}

function preApproval(reader: Reader, { name }: Server): Edit[] {
  const { target } = settingsFile(reader.host);
  const read = reader.document(target.file, target.syntax);
  if (read.kind !== 'parsed') return [];
  // Add no allow rule if a deny rule covers this server, because the deny rule would still win.
  const denied = stringsAt(read.value, ['permissions', 'deny']);
  if (denied.some((each) => each === 'mcp(*)' || each.startsWith(`mcp(${name}/`))) return [];
  return addRuleEdits(reader, target, ['permissions', 'allow'], `mcp(${name}/*)`);
}
