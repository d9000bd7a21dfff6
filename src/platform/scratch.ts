import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Env } from './host.ts';
import { ENDING_SIGNALS, endTree, LEADS_GROUP } from './process-tree.ts';

const MAX_OUTPUT_LENGTH = 8 * 1024 * 1024;
/** How long the pipes may stay open after the program has exited: something that it started may hold them. */
const DRAIN_MS = 250;

/** A private temporary folder, and the programs that run in it. */
export interface Scratch {
  readonly dir: string;
  /** Makes a new, empty folder in it, and gives its path. */
  readonly folder: (name: string) => string;
  /** Writes a file that only this account may read. */
  readonly write: (file: string, content: string | Uint8Array) => void;
  /** Runs a program until its output holds an answer, and then ends it with all that it started. */
  readonly ask: <Answer>(program: string, asking: Asking<Answer>) => Promise<Heard<Answer>>;
}

export interface Asking<Answer> {
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: Env;
  /** Lines of JSON for stdin, which then stays open: a server drops its work when that closes. */
  readonly messages?: readonly object[];
  readonly limitMs: number;
  /** The answer in the output so far, if there is one yet. */
  readonly answerIn: (output: { readonly stdout: string; readonly stderr: string }) => Answer | undefined;
}

/** The output itself stays here, since it can hold a token. */
export type Heard<Answer> = { readonly answer: Answer } | { readonly silence: 'timeout' | 'ended' | 'not-started' };

/** The programs and the folder go when `work` is done, and also when this process is told to end first. */
export async function withScratch<Value>(work: (scratch: Scratch) => Promise<Value>): Promise<Value> {
  const dir = realpathSync.native(mkdtempSync(join(tmpdir(), 'narraleaf-deep-')));
  const running = new Set<number>();
  const onSignal = (signal: NodeJS.Signals): void => process.exit(128 + constants.signals[signal]);
  const listen = (change: 'on' | 'off'): void => {
    process[change]('exit', discard);
    for (const signal of ENDING_SIGNALS) process[change](signal, onSignal);
  };
  function discard(): void {
    for (const pid of running) endTree(pid);
    remove(dir);
    listen('off');
  }
  const folder = (name: string): string => mkdtempSync(join(dir, `${name}-`));

  listen('on');
  try {
    return await work({ dir, folder, write, ask: (program, asking) => ask(program, asking, running) });
  } finally {
    discard();
  }
}

function write(file: string, content: string | Uint8Array): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, content, { mode: 0o600 });
}

/** A program that was just ended can still finish a write, and on Windows it holds its files a little longer. */
function remove(dir: string, triesLeft = 20): void {
  try {
    rmSync(dir, { recursive: true, force: true });
  } catch {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
    if (triesLeft > 0) remove(dir, triesLeft - 1);
  }
}

async function ask<Answer>(program: string, asking: Asking<Answer>, running: Set<number>): Promise<Heard<Answer>> {
  const { args, cwd, env, messages, limitMs, answerIn } = asking;
  const { execa } = await import('execa');
  const child = execa(program, args, {
    cwd,
    env,
    extendEnv: false,
    buffer: false,
    reject: false,
    detached: LEADS_GROUP,
  });
  const { pid } = child;
  if (pid === undefined) return { silence: 'not-started' };

  running.add(pid);
  const timers: NodeJS.Timeout[] = [];
  const heard = await new Promise<Heard<Answer>>((resolve) => {
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (chunk: string) => {
        output[name] += chunk;
        const answer = answerIn(output);
        if (answer !== undefined) resolve({ answer });
        else if (output[name].length > MAX_OUTPUT_LENGTH) resolve({ silence: 'ended' });
      });
    }
    timers.push(setTimeout(() => resolve({ silence: 'timeout' }), limitMs));
    child.once('exit', () => timers.push(setTimeout(() => setImmediate(resolve, { silence: 'ended' }), DRAIN_MS)));
    if (messages) child.stdin.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
    else child.stdin.end();
  });

  for (const timer of timers) clearTimeout(timer);
  // Outside Windows the group outlives its leader. On Windows the id of a program that has exited may be another's.
  if (LEADS_GROUP || child.exitCode === null) endTree(pid);
  running.delete(pid);
  for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
  child.removeAllListeners('exit').unref();
  return heard;
}
