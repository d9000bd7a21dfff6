import { win32 } from 'node:path';
import type { ExecaSyncMethod } from 'execa';
import type { Env } from '../host.ts';
import { errorCode, isSystemError, unlessSystemError } from '../system-error.ts';
import { atProcessEnd } from './process-end.ts';

// This file manages real child processes, so it reads `process.platform` and not `host.platform`, which tests fake.

/** Outside Windows each child gets its own process group, so that one signal kills it and all its descendants. */
const LEADS_GROUP = process.platform !== 'win32';
const MAX_OUTPUT_BYTES = 8 * 1024 * 1024;
/** How long to keep reading a child process's output after it exits. Its own children may keep the pipes open. */
const DRAIN_MS = 250;
/** The timeout for taskkill. It is slow to start, and cutting it off would leave the child's descendants running. */
const TASKKILL_TIMEOUT_MS = 2000;

export interface ChildOptions {
  readonly cwd: string;
  /** The child's complete environment. Nothing is inherited from this process. */
  readonly env: Env;
  readonly timeoutMs: number;
  readonly input?: string | Uint8Array;
  readonly keepsInputOpen?: boolean;
  readonly ignoresOutput?: boolean;
  readonly endsDescendants?: boolean;
  /** Called with all output so far whenever the child writes. Returning true kills the child. */
  readonly stopsWhen?: (output: Output) => boolean;
  /** When `stopsWhen` returns true, closes the child's stdin and gives it this long to exit before it is killed. */
  readonly exitGraceMs?: number;
  readonly cancelSignal?: AbortSignal;
}

interface Output {
  readonly stdout: Buffer;
  readonly stderr: Buffer;
}

type ChildEnding =
  | { readonly outcome: 'exited'; readonly exitCode: number }
  /** The outcome is `killed` after an outside signal, when the caller stops the child, or after 8 MiB of output. */
  | { readonly outcome: 'timed-out' | 'killed' }
  | { readonly outcome: 'not-started'; readonly code: string | undefined };

export type ProgramRun = ChildEnding & Output;

/**
 * Runs a child process without a shell. On timeout, or when this process exits, the child and its descendants are
 * killed. If the child fails, the result says how. The promise rejects only for a bug in this program.
 */
export async function runChild(program: string, args: readonly string[], options: ChildOptions): Promise<ProgramRun> {
  const { cwd, env, timeoutMs, input = '', stopsWhen, cancelSignal } = options;
  const { execa, execaSync } = await import('execa');
  const chunks = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  const output = (): Output => ({ stdout: Buffer.concat(chunks.stdout), stderr: Buffer.concat(chunks.stderr) });

  // A path or variable from a user's config can contain NUL, for which Node's spawn would throw a TypeError.
  const hasNul = [program, ...args, cwd, ...Object.entries(env).flat()].some((text) => String(text).includes('\0'));
  if (hasNul) return { outcome: 'not-started', code: 'EINVAL', ...output() };
  if (cancelSignal?.aborted) return { outcome: 'not-started', code: 'ECANCELED', ...output() };

  const ending = await new Promise<ChildEnding>((resolve, reject) => {
    const pipe = options.ignoresOutput ? 'ignore' : 'pipe';
    const child = execa(program, args, {
      cwd,
      env,
      stdout: pipe,
      stderr: pipe,
      extendEnv: false,
      buffer: false,
      reject: false,
      detached: LEADS_GROUP,
    });
    const { pid } = child;
    if (pid === undefined) {
      void child.then(({ cause }) =>
        isSystemError(cause) ? resolve({ outcome: 'not-started', code: errorCode(cause) }) : reject(cause),
      );
      return;
    }

    const end = (): void => {
      // On POSIX, the child's process group can be killed even after the child exits. On Windows, kill only a child
      // that is still running, because an exited child's pid may have been reused.
      if (LEADS_GROUP || child.exitCode === null) killTree(pid, execaSync);
    };
    let isFinished = false;
    const finish = (result: ChildEnding, endsTree: boolean): void => {
      if (isFinished) return;
      isFinished = true;
      if (endsTree) end();
      clearTimeout(timer);
      removeExitHook();
      cancelSignal?.removeEventListener('abort', stop);
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream?.destroy();
      child.off('exit', onExit).unref();
      resolve(result);
    };
    const stop = (): void => finish({ outcome: 'killed' }, true);
    const askToExit = (): void => {
      if (options.exitGraceMs === undefined) return stop();
      if (child.stdin.writableEnded) return;
      child.stdin.end();
      clearTimeout(timer);
      timer = setTimeout(stop, options.exitGraceMs);
    };
    const onDrained = (): void => {
      const { exitCode } = child;
      finish(exitCode === null ? { outcome: 'killed' } : { outcome: 'exited', exitCode }, !!options.endsDescendants);
    };
    const onExit = (): void => {
      clearTimeout(timer);
      // `setImmediate` gives the event loop one more turn to read the child's output that is still in the pipes.
      timer = setTimeout(() => setImmediate(onDrained), DRAIN_MS);
    };

    const removeExitHook = atProcessEnd(end);
    let timer = setTimeout(() => finish({ outcome: 'timed-out' }, true), timeoutMs);
    cancelSignal?.addEventListener('abort', stop);
    child.once('exit', onExit).once('close', onDrained);
    for (const name of ['stdout', 'stderr'] as const) {
      let size = 0;
      child[name]?.on('data', (chunk: Buffer) => {
        size += chunk.length;
        if (size <= MAX_OUTPUT_BYTES) chunks[name].push(chunk);
        try {
          if (size > MAX_OUTPUT_BYTES) stop();
          else if (stopsWhen?.(output())) askToExit();
        } catch (error) {
          reject(error);
          stop();
        }
      });
    }
    // Ignores EPIPE: a program may exit without reading its input.
    child.stdin.on('error', () => {});
    if (input.length > 0) child.stdin.write(input);
    if (!options.keepsInputOpen) child.stdin.end();
  });

  return { ...ending, ...output() };
}

/**
 * Kills a child and its descendants, since an agent app's command is often only a wrapper around another process. It is
 * synchronous so that it also works while this process is exiting.
 */
function killTree(pid: number, execaSync: ExecaSyncMethod): void {
  if (!LEADS_GROUP) {
    const taskkill = win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    const options = { stdio: 'ignore', timeout: TASKKILL_TIMEOUT_MS, reject: false } as const;
    if (!execaSync(taskkill, ['/pid', String(pid), '/t', '/f'], options).failed) return;
  }
  // `process.kill` throws if the process has already exited, which is harmless here.
  unlessSystemError(() => process.kill(LEADS_GROUP ? -pid : pid, 'SIGKILL'));
}

/**
 * Starts a program such as a text editor, and returns whether it started. The program has no timeout and outlives this
 * process, because killing an editor would lose unsaved text.
 */
export async function startDetached(
  program: string,
  args: readonly string[],
  { cwd, env }: Pick<ChildOptions, 'cwd' | 'env'>,
): Promise<boolean> {
  const { execa } = await import('execa');
  const child = execa(program, args, {
    cwd,
    env,
    extendEnv: false,
    stdio: 'ignore',
    detached: true,
    reject: false,
    windowsHide: false,
  });
  child.unref();
  return child.pid !== undefined;
}
