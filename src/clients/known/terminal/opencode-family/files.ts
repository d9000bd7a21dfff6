import type { Scope } from '../../../../model/client-id.ts';
import { JSONC, type Syntax } from '../../../../model/syntax.ts';
import { repositoryOf } from '../../../../platform/git.ts';
import { variable, type Host } from '../../../../platform/host.ts';
import { ancestors, inHome, pathsOf, xdgConfigDir } from '../../../../platform/paths.ts';
import type { Destinations } from '../../../client.ts';
import { isProjectFolder, pathFromVariable, repositoryFolders, sourceMaker, systemDir } from '../../../places.ts';
import type { Source } from '../../../source.ts';

// opencode and its fork Kilo Code search for config files in the same order, but under different names.

/** The names of the config files and folders of opencode or Kilo Code. Each list has the lowest priority first. */
export interface FamilyNames {
  /** The client's id. It also names its folders and files and, in capitals, prefixes its environment variables. */
  readonly id: 'opencode' | 'kilo';
  /** The names of the user-level and project config files, without the extension `.json` or `.jsonc`. */
  readonly stems: readonly string[];
  /** The config folders, such as `.opencode`, that the client looks for in a project and in the home folder. */
  readonly dirs: readonly string[];
  readonly filesInDir: readonly string[];
}

const SYNTAX: Syntax = { ...JSONC, invalidUtf8: true };

export function configSource({ id }: FamilyNames, scope: Scope, file: string, more?: Partial<Source>): Source {
  return sourceMaker(id, SYNTAX, ['mcp'])(scope, file, more);
}

/** The client's user-level config folder, which is under `~/.config` on every system, Windows included. */
export function userDir({ id }: FamilyNames, host: Host): string {
  return pathsOf(host).join(xdgConfigDir(host), id);
}

export function configFiles(names: FamilyNames, host: Host, folder?: string): Source[] {
  const { id, stems, dirs, filesInDir } = names;
  const paths = pathsOf(host);
  const inDir = (scope: Scope, dir?: string, more?: Partial<Source>, files = filesInDir): Source[] =>
    dir === undefined ? [] : files.map((name) => configSource(names, scope, paths.join(dir, name), more));
  const prefix = `${id.toUpperCase()}_CONFIG`;
  const custom = pathFromVariable(host, prefix);
  const content = variable(host, `${prefix}_CONTENT`);
  const projects = projectFolders(names, host, folder);
  return [
    ...inDir('user', userDir(names, host), {}, ['config.json', ...stems.flatMap(withExtensions)]),
    ...(custom === undefined ? [] : [configSource(names, 'user', custom)]),
    ...stems.flatMap((stem) =>
      projects.flatMap((each) => inDir('project', each, { folder: each, borrowed: stem !== id }, withExtensions(stem))),
    ),
    // List `.opencode` folders innermost first, because later sources win and opencode lets the outer folder win. (For
    // plain `opencode.json` files, the inner one wins.)
    ...projects
      .toReversed()
      .filter((each) => isProjectFolder(host, each))
      .flatMap((each) => dirs.flatMap((dir) => inDir('project', paths.join(each, dir), { folder: each }))),
    ...dirs.flatMap((dir) => inDir('user', inHome(host, dir))),
    ...inDir('user', pathFromVariable(host, `${prefix}_DIR`)),
    ...(content === undefined ? [] : [configSource(names, 'environment', `${prefix}_CONTENT`, { content })]),
    ...inDir(
      'system',
      systemDir(host, { linux: `/etc/${id}`, darwin: `/Library/Application Support/${id}`, win32: id }),
    ),
  ];
}

/**
 * Picks the user-level and project config files that `setup` writes: the existing file with the highest priority, or
 * else a new one. For Kilo Code we never pick a project's `opencode.json`, although Kilo Code reads it.
 */
export function destinationsOf(names: FamilyNames, host: Host): Destinations {
  const strongestIn = (dir: string, stems: readonly string[]): string => {
    const files = stems.flatMap(withExtensions).map((name) => pathsOf(host).join(dir, name));
    return files.findLast((file) => host.files.info(file)) ?? pathsOf(host).join(dir, `${names.id}.json`);
  };
  return {
    user: configSource(names, 'user', strongestIn(userDir(names, host), names.stems)),
    project: configSource(names, 'project', strongestIn(host.cwd, [names.id]), { folder: host.cwd }),
  };
}

export function projectFolders(names: FamilyNames, host: Host, folder?: string): string[] {
  if (folder === undefined || isDisabled(names, host, 'PROJECT_CONFIG')) return [];
  return repositoryOf(host, folder) ? repositoryFolders(host, folder) : ancestors(host, folder).reverse();
}

export function externalSkillDirs(names: FamilyNames, host: Host): string[] {
  if (isDisabled(names, host, 'EXTERNAL_SKILLS')) return [];
  const skipsClaude = isDisabled(names, host, 'CLAUDE_CODE') || isDisabled(names, host, 'CLAUDE_CODE_SKILLS');
  return skipsClaude ? ['.agents'] : ['.agents', '.claude'];
}

function isDisabled({ id }: FamilyNames, host: Host, feature: string): boolean {
  return /^(?:1|true)$/i.test(variable(host, `${id.toUpperCase()}_DISABLE_${feature}`) ?? '');
}

function withExtensions(stem: string): string[] {
  return [`${stem}.json`, `${stem}.jsonc`];
}
