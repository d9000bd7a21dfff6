import { stripVTControlCharacters } from 'node:util';
import pty from '@lydell/node-pty';
import { onTestFinished } from 'vitest';
import { CLI } from './home.ts';

export const KEYS = { enter: '\r', up: '\x1b[A', down: '\x1b[B', space: ' ', escape: '\x1b', ctrlC: '\x03' };

const PATIENCE_MS = 30_000;

/** Runs the built CLI, or another `program`, in a real pseudo-terminal in a throw-away home. */
export function runInTerminal(home, args, { cwd = home.dir, env = {}, columns = 200, rows = 50, program = CLI } = {}) {
  const child = pty.spawn(program[0], [...program.slice(1), ...args], {
    name: env.TERM ?? 'xterm-256color',
    cols: columns,
    rows,
    cwd: home.at(cwd),
    env: { ...home.env, ...env },
  });
  let raw = '';
  let read = 0;
  let ended = false;
  child.onData((data) => (raw += data));
  const exit = new Promise((resolve) =>
    child.onExit(({ exitCode, signal }) => {
      ended = true;
      resolve(signal ? 128 + signal : exitCode);
    }),
  );
  onTestFinished(async () => {
    if (!ended) child.kill();
    await exit;
  });
  const text = () => stripVTControlCharacters(raw).replaceAll('\r\n', '\n');

  return {
    /** Resolves to the exit status. */
    exit,
    /** All output so far, without escape codes. */
    text,
    raw: () => raw,
    onData: (listener) => child.onData(listener),
    send: (...keys) => keys.forEach((key) => child.write(key)),
    /** Waits for a string or a pattern in the output that follows the previous match. */
    async waitFor(wanted) {
      const deadline = Date.now() + PATIENCE_MS;
      for (let isLastLook = false; ;) {
        const unread = text().slice(read);
        const found = typeof wanted === 'string' ? unread.includes(wanted) && wanted : unread.match(wanted)?.[0];
        if (found) {
          read += unread.indexOf(found) + found.length;
          return found;
        }
        if (isLastLook) throw new Error(`The terminal never showed ${wanted}. It showed:\n${text()}`);
        isLastLook = ended || Date.now() > deadline;
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
    },
  };
}
