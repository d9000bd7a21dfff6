import { runChild, type ChildOptions, type ProgramRun } from './child-process.ts';
import { variable, type Env, type Host } from '../host.ts';
import { pathsOf } from '../paths.ts';

const STARTABLE_ON_WINDOWS = ['.com', '.exe', '.bat', '.cmd'];
/** Stops cmd.exe from searching the working folder for programs, such as the `node` that npm's .cmd shims start. */
const SKIP_CWD_SEARCH = { NoDefaultCurrentDirectoryInExePath: '1' };

export interface RunOptions extends Omit<ChildOptions, 'cwd' | 'env'> {
  /**
   * The child's working folder. It defaults to the folder of the child's executable, so that Windows, which searches
   * the working folder before PATH, does not pick up an unrelated program.
   */
  readonly cwd?: string;
  readonly env?: Env;
}

/** Finds a program on PATH, like `which`. Relative PATH entries are skipped: they point into the working folder. */
export function findProgram(host: Host, name: string): string | undefined {
  const names = fileNames(host, name);
  return searchFolders(host)
    .flatMap((folder) => names.map((file) => inFolder(folder, file)))
    .find((path) => {
      const info = host.files.info(path);
      return info?.kind === 'file' && (host.platform === 'win32' || info.executable !== false);
    });
}

/**
 * Returns a fast test of whether a program may be on PATH. On Windows the test lists each PATH folder once, whereas
 * `findProgram` would try four extensions in about thirty folders for every name.
 */
export function programFilter(host: Host): (name: string) => boolean {
  if (host.platform !== 'win32') return () => true;
  let listed: ReadonlySet<string> | undefined;
  return (name) => {
    listed ??= new Set(
      searchFolders(host).flatMap((folder) => host.files.list(folder).map((file) => file.toLowerCase())),
    );
    return fileNames(host, name).some((file) => listed?.has(file.toLowerCase()));
  };
}

export async function runProgram(
  host: Host,
  program: string,
  args: readonly string[],
  { cwd = pathsOf(host).dirname(program), env = host.env, ...options }: RunOptions,
): Promise<ProgramRun> {
  // cmd.exe cannot use a UNC path as its working folder, and would run the batch file in C:\Windows instead.
  if (host.platform === 'win32' && /\.(?:cmd|bat)$/i.test(program) && /^[\\/]{2}/.test(cwd)) {
    return { outcome: 'not-started', code: 'EINVAL', stdout: Buffer.alloc(0), stderr: Buffer.alloc(0) };
  }
  return runChild(program, args, {
    ...options,
    cwd,
    env: host.platform === 'win32' ? { ...env, ...SKIP_CWD_SEARCH } : env,
  });
}

function searchFolders(host: Host): string[] {
  const paths = pathsOf(host);
  return (variable(host, 'PATH') ?? '')
    .split(paths.delimiter)
    .map((entry) => (host.platform === 'win32' ? entry.replaceAll('"', '').trim() : entry))
    .filter((entry) => paths.isAbsolute(entry));
}

/**
 * The file names under which a program may be found. On Windows only names with an extension such as `.cmd` are tried,
 * because the extensionless launcher that npm also installs is a Unix shell script.
 */
function fileNames(host: Host, name: string): string[] {
  if (host.platform !== 'win32' || STARTABLE_ON_WINDOWS.some((end) => name.toLowerCase().endsWith(end))) return [name];
  const extensions = variable(host, 'PATHEXT')?.toLowerCase().split(';') ?? STARTABLE_ON_WINDOWS;
  return extensions.filter((end) => STARTABLE_ON_WINDOWS.includes(end)).map((end) => name + end);
}

/** Joins a folder and a file name with the kind of slash that the folder already uses. Windows accepts both kinds. */
function inFolder(folder: string, file: string): string {
  return `${folder.replace(/[\\/]+$/, '')}${folder.includes('/') ? '/' : '\\'}${file}`;
}
