import type { Readable } from 'node:stream';
import { errorCode } from './files.ts';
import { variable, type Env, type Host } from './host.ts';
import { pathsOf } from './paths.ts';
import { endTree, endWithUs, LEADS_GROUP } from './process-tree.ts';

const MAX_OUTPUT_BYTES = 8 * 1024 * 1024;
/** How long the pipes may stay open after the program has exited: something that it started may hold them for ever. */
const DRAIN_MS = 250;
const STARTABLE_ON_WINDOWS = ['.com', '.exe', '.bat', '.cmd'];
/** npm's .cmd files start `node` by name, which cmd would otherwise look for in the working folder first. */
const PATH_ALONE = { NoDefaultCurrentDirectoryInExePath: '1' };

export interface RunOptions {
  /** By default the program's own folder, since Windows looks for further programs in the working folder first. */
  readonly cwd?: string;
  /** The whole environment, in place of the host's. */
  readonly env?: Env;
  /** Written to stdin, which is then closed. */
  readonly input?: string | Uint8Array;
  readonly timeoutMs: number;
}

type Ending =
  | { readonly outcome: 'exited'; readonly exitCode: number }
  /** `killed`: by a signal from elsewhere, or for writing more than 8 MiB. */
  | { readonly outcome: 'timed-out' | 'killed' }
  | { readonly outcome: 'not-started'; readonly code: string | undefined };

/** How a program ended, and what it had written by then. */
export type ProgramRun = Ending & { readonly stdout: Buffer; readonly stderr: Buffer };

/** The program's absolute path. Relative PATH entries are passed over: they would find it in the working folder. */
export function findProgram(host: Host, name: string): string | undefined {
  const names = fileNames(host, name);
  return searchFolders(host)
    .flatMap((folder) => names.map((file) => inFolder(folder, file)))
    .find((path) => {
      const info = host.files.info(path);
      return info?.kind === 'file' && (host.platform === 'win32' || info.executable !== false);
    });
}

/** Runs a program without a shell. At the deadline it is ended, with all that it started. */
export async function runProgram(
  host: Host,
  program: string,
  args: readonly string[],
  { cwd = pathsOf(host).dirname(program), env = host.env, input = '', timeoutMs }: RunOptions,
): Promise<ProgramRun> {
  const stdout: Buffer[] = [];
  const stderr: Buffer[] = [];
  // cmd cannot work in a network share, and would run the batch file in C:\Windows instead.
  if (host.platform === 'win32' && /\.(?:cmd|bat)$/i.test(program) && /^[\\/]{2}/.test(cwd)) {
    return { outcome: 'not-started', code: 'EINVAL', stdout: Buffer.alloc(0), stderr: Buffer.alloc(0) };
  }
  const { execa } = await import('execa');

  const ending = await new Promise<Ending>((resolve) => {
    const child = execa(program, args, {
      cwd,
      env: host.platform === 'win32' ? { ...env, ...PATH_ALONE } : env,
      input,
      extendEnv: false,
      buffer: false,
      reject: false,
      detached: LEADS_GROUP,
    });
    const { pid } = child;
    if (pid === undefined) {
      void child.then(({ code }) => resolve({ outcome: 'not-started', code }));
      return;
    }

    const release = endWithUs(pid);
    let timer = setTimeout(() => abandon('timed-out'), timeoutMs);
    const finish = (result: Ending): void => {
      clearTimeout(timer);
      release();
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
      child.off('exit', onExit).unref();
      resolve(result);
    };
    const abandon = (outcome: 'timed-out' | 'killed'): void => {
      endTree(pid);
      finish({ outcome });
    };
    const onExit = (exitCode: number | null): void => {
      const done = (): void => finish(exitCode === null ? { outcome: 'killed' } : { outcome: 'exited', exitCode });
      clearTimeout(timer);
      // One more turn of the event loop reads what is already in the pipes.
      timer = setTimeout(() => setImmediate(done), DRAIN_MS);
      child.once('close', done);
    };

    collect(child.stdout, stdout, () => abandon('killed'));
    collect(child.stderr, stderr, () => abandon('killed'));
    child.once('exit', onExit);
  }).catch((error: unknown): Ending => ({ outcome: 'not-started', code: errorCode(error) }));

  return { ...ending, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr) };
}

function searchFolders(host: Host): string[] {
  const paths = pathsOf(host);
  return (variable(host, 'PATH') ?? '')
    .split(paths.delimiter)
    .map((entry) => (host.platform === 'win32' ? entry.replaceAll('"', '').trim() : entry))
    .filter((entry) => paths.isAbsolute(entry));
}

/** On Windows a name needs its extension: npm puts a shell script with none beside each `.cmd`. */
function fileNames(host: Host, name: string): string[] {
  if (host.platform !== 'win32' || STARTABLE_ON_WINDOWS.some((end) => name.toLowerCase().endsWith(end))) return [name];
  const extensions = variable(host, 'PATHEXT')?.toLowerCase().split(';') ?? STARTABLE_ON_WINDOWS;
  return extensions.filter((end) => STARTABLE_ON_WINDOWS.includes(end)).map((end) => name + end);
}

/** Keeps to the entry's own separator, as Windows takes either. */
function inFolder(folder: string, file: string): string {
  return `${folder.replace(/[\\/]+$/, '')}${folder.includes('/') ? '/' : '\\'}${file}`;
}

function collect(stream: Readable, chunks: Buffer[], onOverflow: () => void): void {
  let size = 0;
  stream.on('data', (chunk: Buffer) => {
    size += chunk.length;
    if (size > MAX_OUTPUT_BYTES) onOverflow();
    else chunks.push(chunk);
  });
}
