import type { Scope } from '../../../../model/client-id.ts';
import { objectAt, stringsAt, type JsonObject } from '../../../../model/json.ts';
import { JSONC, STRICT_JSON } from '../../../../model/syntax.ts';
import { variable, type Host } from '../../../../platform/host.ts';
import { appDataDir, isSamePath, pathsOf, xdgConfigDir } from '../../../../platform/paths.ts';
import { pathFromVariable, sourceMaker, systemDir } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import { layeredSettings } from '../../../settings/layers.ts';
import type { Source } from '../../../source.ts';
import { projectFolders } from '../opencode-family/folders.ts';

/** Each list is from the weakest to the strongest. The order of the names does differ between the two. */
export const NAMES = ['kilo.json', 'kilo.jsonc', 'opencode.json', 'opencode.jsonc'];
const NAMES_IN_FOLDER = ['kilo.jsonc', 'kilo.json', 'opencode.jsonc', 'opencode.json'];
export const FOLDERS = ['.kilocode', '.kilo'];

export const source = sourceMaker('kilo', { ...JSONC, invalidUtf8: true }, ['mcp']);
const oldSource = sourceMaker('kilo', STRICT_JSON, ['mcpServers']);

/** The same folder on every system, Windows included. */
export function userDir(host: Host): string {
  return pathsOf(host).join(xdgConfigDir(host), 'kilo');
}

export function extensionDir(host: Host): string {
  return pathsOf(host).join(appDataDir(host), 'Code', 'User', 'globalStorage', 'kilocode.kilo-code');
}

export function strongestIn(host: Host, scope: Scope, dir: string): Source {
  // A project's `opencode.json` is opencode's to write.
  const names = scope === 'user' ? NAMES : NAMES.filter((name) => name.startsWith('kilo'));
  const file = names.map((name) => pathsOf(host).join(dir, name)).findLast((each) => host.files.info(each));
  return source(scope, file ?? pathsOf(host).join(dir, 'kilo.json'));
}

/** From the weakest to the strongest. */
export function configFiles(host: Host, folder?: string): Source[] {
  const paths = pathsOf(host);
  const inFolder = (scope: Scope, dir?: string, more?: Partial<Source>): Source[] =>
    dir === undefined ? [] : NAMES_IN_FOLDER.map((name) => source(scope, paths.join(dir, name), more));
  const custom = pathFromVariable(host, 'KILO_CONFIG');
  const content = variable(host, 'KILO_CONFIG_CONTENT');
  const projects = projectFolders(host, 'KILO', folder);
  const named = (base: string): Source[] =>
    projects.flatMap((each) =>
      ['json', 'jsonc'].map((end) =>
        source('project', paths.join(each, `${base}.${end}`), { folder: each, borrowed: base === 'opencode' }),
      ),
    );
  const managed = { linux: '/etc/kilo', darwin: '/Library/Application Support/kilo', win32: 'kilo' };
  return [
    ...['config.json', ...NAMES].map((name) => source('user', paths.join(userDir(host), name))),
    ...(custom === undefined ? [] : [source('user', custom)]),
    ...named('kilo'),
    ...named('opencode'),
    // Unlike the files above, an outer folder beats an inner one.
    ...projects
      .toReversed()
      .filter((each) => !isSamePath(host, each, host.home))
      .flatMap((each) => FOLDERS.flatMap((name) => inFolder('project', paths.join(each, name), { folder: each }))),
    ...FOLDERS.flatMap((name) => inFolder('user', paths.join(host.home, name))),
    ...inFolder('user', pathFromVariable(host, 'KILO_CONFIG_DIR')),
    ...(content === undefined ? [] : [source('environment', 'KILO_CONFIG_CONTENT', { content })]),
    ...inFolder('system', systemDir(host, managed)),
  ];
}

export const settingsOf = layeredSettings(({ host }, folder) => configFiles(host, folder));

/** The files of its older extension, which it still reads beneath all others: the first only when the extension runs it. */
export function oldSources({ host, settings }: Reader, folder?: string): Source[] {
  const paths = pathsOf(host);
  const ofProject = folder === undefined ? [] : FOLDERS.map((name) => paths.join(folder, name, 'mcp.json'));
  return [
    oldSource('user', paths.join(extensionDir(host), 'settings', 'mcp_settings.json')),
    ...ofProject.map((file) => oldSource('project', file)),
  ].map((each) => {
    const servers = objectAt(settings(each.target.file, STRICT_JSON), each.key);
    const hides = (name: string): boolean => fromOldSpelling(objectAt(servers, [name])).type === undefined;
    return { ...each, imported: true, optional: true, translate: fromOldSpelling, hides };
  });
}

/** Gives nothing of an entry that Kilo drops. */
function fromOldSpelling(raw: JsonObject): JsonObject {
  const { type, url, command } = raw;
  const enabled = raw.disabled ? { enabled: false } : undefined;
  if (type === 'streamable-http' || type === 'sse') {
    return typeof url === 'string' ? { type: 'remote', url, headers: objectAt(raw, ['headers']), ...enabled } : {};
  }
  if (typeof command !== 'string') return {};
  const environment = objectAt(raw, ['env']);
  return { type: 'local', command: [command, ...stringsAt(raw, ['args'])], environment, ...enabled };
}
