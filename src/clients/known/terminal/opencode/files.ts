import type { Scope } from '../../../../model/client-id.ts';
import { JSONC } from '../../../../model/syntax.ts';
import { variable, type Host } from '../../../../platform/host.ts';
import { inHome, isSamePath, pathsOf, xdgConfigDir } from '../../../../platform/paths.ts';
import { pathFromVariable, sourceMaker, systemDir } from '../../../places.ts';
import { layeredSettings } from '../../../settings/layers.ts';
import type { Source } from '../../../source.ts';
import { projectFolders } from '../opencode-family/folders.ts';

const NAMES = ['opencode.json', 'opencode.jsonc'];
export const source = sourceMaker('opencode', { ...JSONC, invalidUtf8: true }, ['mcp']);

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
  const projects = projectFolders(host, 'OPENCODE', folder);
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

export const settingsOf = layeredSettings(({ host }, folder) => configFiles(host, folder));

/** The folders that may hold agents and skills, from the weakest to the strongest. */
export function configFolders(host: Host, folder?: string): string[] {
  const ofProjects = projectFolders(host, 'OPENCODE', folder).map((each) => pathsOf(host).join(each, '.opencode'));
  const all = [
    userDir(host),
    ...ofProjects.toReversed(),
    inHome(host, '.opencode'),
    pathFromVariable(host, 'OPENCODE_CONFIG_DIR'),
  ];
  return [...new Set(all)].filter((each) => each !== undefined);
}
