import { isObject, objectAt, type Json, type KeyPath } from '../../../../model/json.ts';
import { SERVER_NAME } from '../../../../model/of-studio/link.ts';
import { JSONC, TOML, type Syntax } from '../../../../model/syntax.ts';
import type { Host } from '../../../../platform/host.ts';
import { appDataDir, inAppData, inHome, pathsOf, xdgConfigDir } from '../../../../platform/paths.ts';
import type { Reader } from '../../../reading/reader.ts';
import type { Source } from '../../../source.ts';

export const SYNTAX: Syntax = { ...JSONC, bom: false, empty: false, invalidUtf8: true };

/** The config files that MCPorter imports from one other client. Each list has its highest-priority file first. */
interface Import {
  readonly kind: string;
  readonly key: KeyPath;
  readonly project: readonly string[];
  readonly user: readonly string[];
}

/**
 * Returns the config files that MCPorter imports from other clients, lowest priority first. The clients named in the
 * `first` parameter get the highest priority.
 */
export function importedSources(reader: Reader, first: readonly Json[], folder?: string): Source[] {
  const rank = ({ kind }: Import): number => (first.includes(kind) ? first.indexOf(kind) : first.length);
  const all = imports(reader.host)
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((each) => sourcesOf(reader.host, each, folder))
    .filter((source) => reader.source(source).kind === 'parsed');
  const serversIn = ({ target, key }: Source): Record<string, Json> => objectAt(reader.config(target), key);

  // MCPorter uses the first Studio entry that it finds, even one that it cannot use. So no working entry can come from
  // that file or from a lower-priority one, and we leave those files out.
  const unusable = all.map(serversIn).findIndex((servers) => SERVER_NAME in servers && !isUsable(servers[SERVER_NAME]));
  return (unusable === -1 ? all : all.slice(0, unusable))
    .map((source) => ({ ...source, hides: (name: string) => !isUsable(serversIn(source)[name]) }))
    .reverse();
}

/** Whether MCPorter can use an imported entry. It cannot read `http_headers`, or references such as `{env:…}`. */
function isUsable(raw: Json | undefined): boolean {
  if (!isObject(raw) || /\{(?:env|file|input|config):/.test(JSON.stringify(raw))) return false;
  const hasAddress = typeof (raw.url ?? raw.serverUrl) === 'string';
  return hasAddress ? isObject(raw.headers) : raw.command !== undefined;
}

function sourcesOf(host: Host, { kind, key, project, user }: Import, folder?: string): Source[] {
  const source = (scope: 'user' | 'project', file: string, at = key): Source => ({
    target: { file, syntax: file.endsWith('.toml') ? TOML : SYNTAX, owner: 'mcporter', scope },
    key: at,
    borrowed: true,
    imported: true,
    optional: true,
  });
  const ofUser = user.map((file) => source('user', file));
  if (folder === undefined) return ofUser;
  const ofProject = project.map((file) => source('project', pathsOf(host).join(folder, file)));
  const local = source('user', inHome(host, '.claude.json'), ['projects', folder.replaceAll('\\', '/'), ...key]);
  return [...ofProject, ...ofUser, ...(kind === 'claude-code' ? [local] : [])];
}

/** The files that MCPorter imports. Claude Desktop's is left out: MCPorter looks for it under a wrong name. */
function imports(host: Host): Import[] {
  const home = (file: string): string => inHome(host, file);
  const claude = ['.claude/settings.local.json', '.claude/settings.json', '.claude/mcp.json'];
  const opencode = ['opencode.jsonc', 'opencode.json'];
  const opencodeDir = pathsOf(host).join(host.platform === 'win32' ? appDataDir(host) : xdgConfigDir(host), 'opencode');
  const key = ['mcpServers'];
  return [
    { kind: 'cursor', key, project: ['.cursor/mcp.json'], user: [home('.cursor/mcp.json')] },
    { kind: 'claude-code', key, project: claude, user: [...claude, '.claude.json'].map(home) },
    { kind: 'codex', key: ['mcp_servers'], project: ['.codex/config.toml'], user: [home('.codex/config.toml')] },
    { kind: 'windsurf', key, project: [], user: [home('.codeium/windsurf/mcp_config.json')] },
    {
      kind: 'opencode',
      key: ['mcp'],
      project: opencode,
      user: opencode.map((name) => pathsOf(host).join(opencodeDir, name)),
    },
    {
      kind: 'vscode',
      key: ['servers'],
      project: ['.vscode/mcp.json'],
      user: ['Code/User/mcp.json', 'Code - Insiders/User/mcp.json'].map((file) => inAppData(host, file)),
    },
  ];
}
