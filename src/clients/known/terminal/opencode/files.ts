import type { Scope } from '../../../../model/client-id.ts';
import type { JsonObject } from '../../../../model/json.ts';
import { JSONC } from '../../../../model/syntax.ts';
import { repositoryOf } from '../../../../platform/git.ts';
import { variable, type Host } from '../../../../platform/host.ts';
import { ancestors, inHome, isSamePath, pathsOf, xdgConfigDir } from '../../../../platform/paths.ts';
import { foldersDownFrom, pathFromVariable, sourceMaker, systemDir } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import type { Source } from '../../../source.ts';

const NAMES = ['opencode.json', 'opencode.jsonc'];
export const source = sourceMaker('opencode', { ...JSONC, invalidUtf8: true }, ['mcp']);

export interface Layer {
  readonly target: Source['target'];
  readonly config: JsonObject;
}

/** The same folder on every system, Windows included. */
export function userDir(host: Host): string {
  return pathsOf(host).join(xdgConfigDir(host), 'opencode');
}

function bothIn(host: Host, scope: Scope, dir: string | undefined, folder?: string): Source[] {
  return dir === undefined ? [] : NAMES.map((name) => source(scope, pathsOf(host).join(dir, name), { folder }));
}

export function strongestIn(host: Host, scope: Scope, dir: string): Source {
  const existing = bothIn(host, scope, dir).findLast(({ target }) => host.files.info(target.file));
  return existing ?? source(scope, pathsOf(host).join(dir, 'opencode.json'));
}

/** From the weakest to the strongest. */
export function configFiles(host: Host, folder?: string): Source[] {
  const paths = pathsOf(host);
  const custom = pathFromVariable(host, 'OPENCODE_CONFIG');
  const content = variable(host, 'OPENCODE_CONFIG_CONTENT');
  const projects = projectFolders(host, folder);
  const managed = { linux: '/etc/opencode', darwin: '/Library/Application Support/opencode', win32: 'opencode' };
  return [
    source('user', paths.join(userDir(host), 'config.json')),
    ...bothIn(host, 'user', userDir(host)),
    ...(custom === undefined ? [] : [source('user', custom)]),
    ...projects.flatMap((each) => bothIn(host, 'project', each, each)),
    // Unlike the files above, an outer `.opencode` folder beats an inner one.
    ...projects
      .toReversed()
      .filter((each) => !isSamePath(host, each, host.home))
      .flatMap((each) => bothIn(host, 'project', paths.join(each, '.opencode'), each)),
    ...bothIn(host, 'user', inHome(host, '.opencode')),
    ...bothIn(host, 'user', pathFromVariable(host, 'OPENCODE_CONFIG_DIR')),
    ...(content === undefined ? [] : [source('environment', 'OPENCODE_CONFIG_CONTENT', { content })]),
    ...bothIn(host, 'system', systemDir(host, managed)),
  ];
}

export function projectFolders(host: Host, folder?: string): string[] {
  if (folder === undefined || isOn(host, 'OPENCODE_DISABLE_PROJECT_CONFIG')) return [];
  const root = repositoryOf(host, folder)?.root;
  return root === undefined ? ancestors(host, folder).reverse() : foldersDownFrom(host, root, folder);
}

/** What each file that can be read holds, from the weakest to the strongest. */
export function configLayers(reader: Reader, folder?: string): readonly Layer[] {
  return reader.remembered(readLayers, folder);
}

function readLayers(reader: Reader, folder?: string): Layer[] {
  return configFiles(reader.host, folder).flatMap((each) => {
    const document = reader.source(each);
    return document.kind === 'parsed' ? [{ target: each.target, config: document.value }] : [];
  });
}

/** The folders that may hold agents and skills, from the weakest to the strongest. */
export function configFolders(host: Host, folder?: string): string[] {
  const ofProjects = projectFolders(host, folder).map((each) => pathsOf(host).join(each, '.opencode'));
  const all = [
    userDir(host),
    ...ofProjects.toReversed(),
    inHome(host, '.opencode'),
    pathFromVariable(host, 'OPENCODE_CONFIG_DIR'),
  ];
  return [...new Set(all)].filter((each) => each !== undefined);
}

export function isOn(host: Host, name: string): boolean {
  return /^(?:1|true)$/i.test(variable(host, name) ?? '');
}
