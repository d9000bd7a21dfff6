import { setMaxListeners } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { isSystemError } from '../system-error.ts';
import { runChild, type ChildOptions } from './child-process.ts';
import { sleepSync } from '../held-files.ts';
import { removePath } from '../remove.ts';
import { atProcessEnd } from './process-end.ts';

export interface Scratch {
  readonly dir: string;
  readonly folder: (name: string) => string;
  readonly write: (file: string, content: string | Uint8Array) => void;
  readonly ask: <Answer>(program: string, question: Question<Answer>) => Promise<Reply<Answer>>;
}

interface Question<Answer> extends Pick<ChildOptions, 'cwd' | 'env' | 'timeoutMs' | 'exitGraceMs'> {
  readonly args: readonly string[];
  /** Messages to send to the program's stdin as JSON lines. Stdin then stays open, or an MCP server would exit. */
  readonly messages?: readonly object[];
  readonly answerIn: (output: { readonly stdout: string; readonly stderr: string }) => Answer | undefined;
}

/** The answer parsed from a child process's output, or why there is none. Omits the output, which may hold a token. */
type Reply<Answer> = { readonly answer: Answer } | { readonly silence: 'timeout' | 'ended' | 'not-started' };

export async function withScratch<Value>(work: (scratch: Scratch) => Promise<Value>): Promise<Value> {
  const dir = realpathSync.native(mkdtempSync(join(tmpdir(), 'narraleaf-deep-')));
  const programs = new AbortController();
  setMaxListeners(Infinity, programs.signal);
  const discard = (): void => {
    programs.abort();
    removeWithRetries(dir);
  };
  const folder = (name: string): string => mkdtempSync(join(dir, `${name}-`));

  const removeExitHook = atProcessEnd(discard, 'exit');
  try {
    return await work({ dir, folder, write, ask: (program, question) => ask(program, question, programs.signal) });
  } finally {
    discard();
    removeExitHook();
  }
}

function write(file: string, content: string | Uint8Array): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, content, { mode: 0o600 });
}

/** Deletes a folder with retries, because a program that was just killed may still write to it or lock its files. */
function removeWithRetries(dir: string, triesLeft = 20): void {
  try {
    removePath(dir);
  } catch (error) {
    if (!isSystemError(error)) throw error;
    sleepSync(100);
    if (triesLeft > 0) removeWithRetries(dir, triesLeft - 1);
  }
}

async function ask<Answer>(
  program: string,
  { args, messages, answerIn, ...options }: Question<Answer>,
  cancelSignal: AbortSignal,
): Promise<Reply<Answer>> {
  let answer: Answer | undefined;
  const { outcome } = await runChild(program, args, {
    ...options,
    input: messages?.map((message) => `${JSON.stringify(message)}\n`).join(''),
    keepsInputOpen: messages !== undefined,
    endsDescendants: true,
    cancelSignal,
    stopsWhen: ({ stdout, stderr }) => {
      answer ??= answerIn({ stdout: stdout.toString(), stderr: stderr.toString() });
      return answer !== undefined;
    },
  });
  if (answer !== undefined) return { answer };
  if (outcome === 'timed-out') return { silence: 'timeout' };
  return { silence: outcome === 'not-started' ? outcome : 'ended' };
}
