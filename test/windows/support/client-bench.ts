import path from 'node:path';
import { fileURLToPath } from 'node:url';
import qwen from '../../real-clients/more/clients/qwen.js';
import { takeTurn } from '../../real-clients/support/turn.ts';
import { startStudio } from '../../support/studio.ts';
import { makePc, trustHome } from './pc.ts';
import { onWindows, WINE } from './wine.ts';

const NO_KEEP_ALIVE = fileURLToPath(new URL('no-keep-alive.cjs', import.meta.url));
export const PROJECT = 'Documents/小説Ａ Garden';

const SESSIONS = {
  qwen(url, server) {
    const { args, env } = qwen.turn.start({ url, approve: true, start: (args, options) => ({ args, ...options }) });
    // Preload the script through NODE_OPTIONS: Qwen Code starts a child Node.js that inherits no command-line flags.
    env.NODE_OPTIONS = `--require ${JSON.stringify(onWindows(NO_KEEP_ALIVE))}`;
    return { command: ['qwen', ...args], approval: [], prefix: `mcp__${server}__`, env: { ...qwen.env, ...env } };
  },
};

/**
 * Sets up a Windows machine under Wine, with a fake Studio running and one real client on PATH. Returns a test
 * environment for the helpers in test/real-clients. A `cwd` given to its methods is a Windows path, and reaches the
 * client exactly as spelled.
 */
export async function makeClientBench(id, { build, codePage, studio: studioOptions }) {
  const command = id === 'claude-code' ? 'claude' : id;
  const file = WINE.clients[command];
  const isNative = file.endsWith('.exe');
  const pc = makePc(build, { codePage, onPath: [path.dirname(isNative ? file : WINE.nodeExe)] });
  const words = isNative ? [onWindows(file)] : [onWindows(WINE.nodeExe), '-r', ...[NO_KEEP_ALIVE, file].map(onWindows)];
  // Write a one-line .cmd launcher for the client, because Wine's cmd cannot run the launchers that npm writes.
  if (!isNative) pc.write(`${pc.bin}/${command}.cmd`, `@${words.map((word) => `"${word}"`).join(' ')} %*\r\n`);
  if (id === 'gemini') trustHome(pc);
  const project = pc.named(pc.folder(PROJECT));
  const studio = await startStudio(pc, studioOptions);

  async function run([, ...args], { cwd = project, env, limitMs } = {}) {
    const job = { program: words[0], args: [...words.slice(1), ...args], cwd, env, limitMs, windowsHide: true };
    const { exit, stdout, stderr } = await pc.startUnchecked(job);
    return { exit, output: stdout + stderr };
  }
  return {
    home: pc,
    studio,
    project,
    runClient: (args, options) => run([command, ...args], options),
    turn: (client, options) =>
      takeTurn(client, { home: { ...pc, env: {} }, studio, sessions: SESSIONS, run, ...options }),
  };
}
