import type { Edit } from '../../../model/edit.ts';
import { stringsAt } from '../../../model/json.ts';
import { JSONC } from '../../../model/syntax.ts';
import type { Host } from '../../../platform/host.ts';
import { appDataDir, inHome, pathsOf } from '../../../platform/paths.ts';
import type { Client } from '../../client.ts';
import { hiddenByEntry } from '../../tools/entry-filter.ts';
import { lenientDialect } from '../../dialects/lenient.ts';
import type { Reader } from '../../reading/reader.ts';
import type { Server } from '../../resolving/server.ts';
import type { Source } from '../../source.ts';
import type { ToolAccess } from '../../tool-use.ts';
import { skillsIn, userAndProjectFiles } from '../../usual-files.ts';

const CONFIG_NAME = 'mcp_config.json';

/** The folders of the app, the command and the IDE. The first two held the servers before all three shared `config`. */
const OWN_FOLDERS = ['antigravity', 'antigravity-cli', 'antigravity-ide'];
const FILTER = { include: 'enabledTools', exclude: 'disabledTools' };

const lenient = lenientDialect(['serverUrl', 'url']);

export const antigravity: Client = {
  id: 'antigravity',
  name: 'Antigravity',
  knownFrom: { read: 'documents' },
  // Of two servers with one name, whichever starts first keeps it.
  unconfirmed: ['files', 'precedence'],
  words: {
    projectFolders: ['.agents'],
    pathNames: ['.gemini', 'config', 'Antigravity', ...OWN_FOLDERS, CONFIG_NAME, 'settings.json', 'skills', 'agy'],
    keys: ['mcpServers', 'disabled', 'enabledTools', 'disabledTools', 'permissions', 'allow', 'ask', 'deny'],
  },
  program: 'agy',
  traces: (host) => [
    ...OWN_FOLDERS.map((name) => inHome(host, '.gemini', name)),
    pathsOf(host).join(appDataDir(host), 'Antigravity'),
  ],
  logName: /^(?:antigravity|agy)/i,
  merge: 'whole',
  dialect: { ...lenient, keys: { ...lenient.keys, timeouts: ['timeoutSeconds'] } },
  ...userAndProjectFiles('antigravity', (host) => [pathsOf(host).join(configDir(host), CONFIG_NAME)], [
    '.agents',
    CONFIG_NAME,
  ]),
  unreadFiles: ({ host }) =>
    OWN_FOLDERS.map((name) => ({ target: targetOf(inHome(host, '.gemini', name, CONFIG_NAME)), keep: true })),
  toolUse: {
    callLimit: {
      defaults: { http: 180_000, stdio: 180_000 },
      setting: { key: 'timeoutSeconds', unitMs: 1000 },
      knownBy: 'read',
    },
    // Older versions refuse a server that takes the total past this.
    cap: { tools: 100, shared: true },
    access(reader, server) {
      const permissionFor = permissions(reader, server);
      return ({ name }) => hiddenByEntry(server, FILTER, name) ?? permissionFor(name);
    },
    preApproval,
    skillFolders: ({ host }, folder) => skillsIn(host, [configDir(host)], folder, ['.agents']),
  },
};

/** A version from before the shared folder still reads the app's own. */
function configDir(host: Host): string {
  const [shared, older] = [inHome(host, '.gemini', 'config'), inHome(host, '.gemini', 'antigravity')];
  return !host.files.info(shared) && host.files.info(pathsOf(host).join(older, CONFIG_NAME)) ? older : shared;
}

function targetOf(file: string): Source['target'] {
  return { file, syntax: JSONC, owner: 'antigravity', scope: 'user' };
}

/** The command's settings. The app keeps its own rules where we cannot read them. */
function settingsFile(host: Host): string {
  return inHome(host, '.gemini', 'antigravity-cli', 'settings.json');
}

/** A denial beats a question, and a question beats an allowance. */
function permissions({ host, settings }: Reader, { name }: Server): (tool: string) => ToolAccess {
  const file = settingsFile(host);
  const listed = (list: string): string[] => stringsAt(settings(file), ['permissions', list]);
  const [denied, asked, allowed] = [listed('deny'), listed('ask'), listed('allow')];

  return (tool) => {
    const own = [`mcp(${name}/${tool})`, `mcp(${name}/*)`];
    const matchIn = (rules: string[]): string | undefined => [...own, 'mcp(*)'].find((rule) => rules.includes(rule));
    const value = matchIn(denied);
    if (value === undefined) return { verdict: matchIn(allowed) && !matchIn(asked) ? 'allowed' : 'asks' };
    const rest = denied.filter((rule) => !rule.startsWith(`mcp(${name}/`));
    const edit = { kind: 'set', target: targetOf(file), path: ['permissions', 'deny'], value: rest } as const;
    const lift = own.includes(value) ? [edit] : undefined;
    return { verdict: 'refused', rule: { file, key: 'permissions.deny', value, lift, unconfirmed: true } };
  };
}

function preApproval({ host, document }: Reader, { name }: Server): Edit[] {
  const target = targetOf(settingsFile(host));
  const read = document(target.file, target.syntax);
  if (read.kind !== 'parsed') return [];
  // An allowance would not undo a denial.
  const denied = stringsAt(read.value, ['permissions', 'deny']);
  if (denied.some((each) => each === 'mcp(*)' || each.startsWith(`mcp(${name}/`))) return [];
  const path = ['permissions', 'allow'];
  const allowed = stringsAt(read.value, path);
  const rule = `mcp(${name}/*)`;
  return allowed.includes(rule) ? [] : [{ kind: 'set', target, path, value: [...allowed, rule] }];
}
