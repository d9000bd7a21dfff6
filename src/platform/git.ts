import { isHardLinked, readText } from './files.ts';
import type { Env, Host } from './host.ts';
import { ancestors, pathsOf } from './paths.ts';
import { findProgram, runProgram } from './processes/programs.ts';
import { realFileOf } from './real-file.ts';

const GIT_TIMEOUT_MS = 3000;

export interface Repository {
  readonly root: string;
  readonly mainRoot: string;
}

/**
 * Whether a file could end up in a git commit. `would-track`: not tracked yet, but `git add .` would add it. `unknown`:
 * in a repository, but git gave no answer. `linked`: the file has another hard link, which cannot be located and may be
 * in a repository.
 */
export type GitExposure = 'tracked' | 'would-track' | 'linked' | 'ignored' | 'outside' | 'unknown';

export function repositoryOf(host: Host, folder: string): Repository | undefined {
  const paths = pathsOf(host);
  const root = ancestors(host, paths.resolve(host.cwd, folder)).find((each) =>
    host.files.info(paths.join(each, '.git')),
  );
  return root === undefined ? undefined : { root, mainRoot: mainCheckout(host, root) ?? root };
}

export async function gitExposure(host: Host, file: string): Promise<GitExposure> {
  const target = realFileOf(host, file);
  const seen = await exposureAt(host, target);
  return seen !== 'tracked' && isHardLinked(target) ? 'linked' : seen;
}

async function exposureAt(host: Host, target: string): Promise<GitExposure> {
  const paths = pathsOf(host);
  const repository = repositoryOf(host, paths.dirname(target));
  if (!repository) return 'outside';
  const git = findProgram(host, 'git');
  if (git === undefined) return 'unknown';

  const path = paths.relative(repository.root, target).replaceAll(paths.sep, '/');
  const ask = async (...args: string[]): Promise<number | undefined> => {
    // core.fsmonitor is cleared, or git would run whatever program the repository's config names there.
    const guards = ['-C', repository.root, '-c', 'core.fsmonitor=', '--no-pager'];
    const run = await runProgram(host, git, [...guards, ...args], {
      env: gitEnvironment(host),
      timeoutMs: GIT_TIMEOUT_MS,
    });
    return run.outcome === 'exited' ? run.exitCode : undefined;
  };
  const [tracked, ignored] = await Promise.all([
    ask('ls-files', '--error-unmatch', '--', `:(literal${host.platform === 'linux' ? '' : ',icase'})${path}`),
    ask('check-ignore', '--quiet', '--no-index', '--', `./${path}`),
  ]);
  if (tracked === 0) return 'tracked';
  if (tracked !== 1) return 'unknown';
  if (ignored === 0) return 'ignored';
  return ignored === 1 ? 'would-track' : 'unknown';
}

/**
 * Finds the main checkout of a linked git worktree. The worktree's `.git` is a file that names its git folder, and the
 * `commondir` file there names the main `.git` folder.
 */
function mainCheckout(host: Host, root: string): string | undefined {
  const paths = pathsOf(host);
  const pointer = readText(host.files, paths.join(root, '.git'))?.match(/^gitdir: *(.+)/)?.[1];
  if (pointer === undefined) return undefined;
  const gitDir = paths.resolve(root, pointer.trim());
  const common = readText(host.files, paths.join(gitDir, 'commondir'))?.trim();
  const commonDir = common ? paths.resolve(gitDir, common) : '';
  // A common folder that is not named `.git` is taken to be a bare repository, which has no main checkout.
  return paths.basename(commonDir) === '.git' ? paths.dirname(commonDir) : undefined;
}

/** Builds git's environment, without the GIT_ variables that could select another repository or write a trace file. */
function gitEnvironment(host: Host): Env {
  const kept = Object.entries(host.env).filter(([name]) => !/^GIT_(?!CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$)/i.test(name));
  // Forbid git to fetch. In a partial clone, fetching a missing .gitignore could run a command from the repo's config.
  return { ...Object.fromEntries(kept), GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' };
}
