import { objectAt, type JsonObject } from '../../../../model/json.ts';
import { STRICT_JSON, type Syntax } from '../../../../model/syntax.ts';
import type { Env, Host } from '../../../../platform/host.ts';
import { ancestors, inHome, isWithin, pathsOf } from '../../../../platform/paths.ts';
import { clientFiles, withoutBorrowed } from '../../../client-files.ts';
import { COMMON_KEYS } from '../../../dialects/common.ts';
import type { InvalidEntry } from '../../../entry.ts';
import { adminFiles, homePathFromVariable, isProjectFolder, sourceMaker, systemDir } from '../../../places.ts';
import { transportOf, type Transport } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { layeredSettings, settingsAt, strongestAt } from '../../../settings/layers.ts';
import type { Source } from '../../../source.ts';

const SHARED_SYNTAX: Syntax = { ...STRICT_JSON, comments: true, invalidUtf8: true };
export const SETTINGS = '.qwen/settings.json';
export const KEYS = {
  ...COMMON_KEYS,
  address: ['url', 'httpUrl'],
  timeouts: ['timeout', 'discoveryTimeoutMs'],
} as const;

export const files = clientFiles('qwen', {
  syntax: { ...SHARED_SYNTAX, bom: true },
  userDir,
  userFile: 'settings.json',
  projectFile: SETTINGS,
});
export const { source, userPath, userSource } = files;
const shared = sourceMaker('qwen', SHARED_SYNTAX, ['mcpServers']);

export const settingsOf = layeredSettings((reader, folder) => withoutBorrowed(sources(reader, folder)));

export function userDir(host: Host): string {
  return homePathFromVariable(host, 'QWEN_HOME') ?? inHome(host, '.qwen');
}

/** Lists Qwen's MCP config files. Qwen looks for project config only in the working folder, not in its parents. */
export function sources({ host }: Reader, folder?: string): Source[] {
  const dirs = { linux: '/etc/qwen-code', darwin: '/Library/Application Support/QwenCode', win32: 'qwen-code' };
  const { defaults, system } = adminFiles(host, 'QWEN_CODE', systemDir(host, dirs));

  return [
    source('system', defaults),
    userSource(host),
    ...(folder === undefined ? [] : [sharedSource(host, folder)]),
    ...(isProjectFolder(host, folder) ? [files.projectSource(host, folder)] : []),
    source('system', system),
  ];
}

/**
 * Describes how Qwen reads a project's `.mcp.json`. Unlike in its own settings files, Qwen obeys `"type": "http"` there
 * and expands no variables.
 */
function sharedSource(host: Host, folder: string): Source {
  return shared('project', pathsOf(host).join(folder, '.mcp.json'), {
    folder,
    borrowed: true,
    optional: true,
    variables: { pattern: /(?!)/g, unset: 'literal' },
    dialect: {
      transport: (raw) =>
        raw.type === 'http' && !raw.httpUrl && !raw.command ? transportOf(KEYS, raw, 'http') : transport(raw),
    },
  });
}

/** Returns the transport of a Qwen server entry: `httpUrl` means Streamable HTTP, and `url` always means old SSE. */
export function transport(raw: JsonObject): Transport | InvalidEntry {
  if (raw.httpUrl) return transportOf(KEYS, raw, 'http', 'httpUrl');
  if (raw.url) return transportOf(KEYS, raw, 'sse');
  return raw.command === undefined ? transportOf(KEYS, raw, 'http', 'httpUrl') : transportOf(KEYS, raw, 'stdio');
}

export function environment(reader: Reader, folder?: string): Env {
  const { host } = reader;
  const paths = pathsOf(host);
  const nearest = (folder === undefined ? [] : ancestors(host, folder))
    .filter((each) => !isWithin(host, host.home, folder ?? '') || !isWithin(host, each, host.home))
    .flatMap((each) => [paths.join(each, '.qwen', '.env'), paths.join(each, '.env')])
    .find((each) => host.files.info(each));
  const files = [inHome(host, '.env'), inHome(host, '.qwen', '.env'), userPath(host, '.env'), nearest ?? []].flat();
  const added = [
    ...settingsAt(settingsOf(reader, folder), 'env').map(({ value }) => objectAt(value, [])),
    ...files.map((file) => reader.dotenv(file)),
  ].flatMap((table) =>
    Object.entries(table).flatMap(([name, value]) => (typeof value === 'string' ? [[name, value] as const] : [])),
  );
  const proxy = strongestAt(settingsOf(reader, folder), 'proxy')?.value;
  return {
    ...Object.fromEntries(added),
    ...host.env,
    ...(typeof proxy === 'string' && proxy && { HTTPS_PROXY: proxy }),
  };
}
