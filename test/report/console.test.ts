import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ACCOUNT, makeHome } from '../support/home.ts';
import { KEYS, runInTerminal } from '../support/pty.ts';

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'narraleaf-talk-'));
const program = [process.execPath, path.join(folder, 'talk.cjs')];

beforeAll(() =>
  build({
    entryPoints: [path.join(import.meta.dirname, 'talk.ts')],
    outfile: program[1],
    bundle: true,
    platform: 'node',
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    logLevel: 'error',
  }),
);
afterAll(() => fs.rmSync(folder, { recursive: true }));

function talk(step, env = {}, options = {}) {
  const home = makeHome();
  return { home, ...runInTerminal(home, [step], { program, env, ...options }) };
}

test.each([
  [[KEYS.enter], 'false'],
  [[KEYS.up, KEYS.enter], 'true'],
])('a confirmation is answered with the arrow keys and Enter, in Japanese (%#)', async (keys, answer) => {
  const terminal = talk('confirm', { NARRALEAF_LANG: 'ja' });
  for (const text of ['はい', 'いいえ', 'Enter で決定します']) await terminal.waitFor(text);
  terminal.send(...keys);
  await terminal.waitFor(`answer: ${answer}`);
  expect(await terminal.exit).toBe(0);
});

test('a picker gives what was ticked', async () => {
  const terminal = talk('pick');
  await terminal.waitFor('Space to tick');
  terminal.send(KEYS.space, KEYS.enter);
  await terminal.waitFor('answer: ["a","c"]');
  expect(await terminal.exit).toBe(0);
});

test.each([
  ['confirm', 'Enter to choose'],
  ['pick', 'Space to tick'],
  ['wait', 'skip this step'],
  ['pause', 'Press a key'],
  ['busy', 'Working'],
])('Ctrl-C during %s ends calmly with status 130', async (step, shown) => {
  const terminal = talk(step);
  await terminal.waitFor(shown);
  terminal.send(KEYS.ctrlC);
  await terminal.waitFor('Stopped.');
  expect(await terminal.exit).toBe(130);
  expect(terminal.text()).not.toMatch(/Error|answer:/);
  expect(terminal.raw().lastIndexOf('\x1b[?25h')).toBeGreaterThanOrEqual(terminal.raw().lastIndexOf('\x1b[?25l'));
});

test('a wait ends when the change is seen, and an arrow key does not skip it', async () => {
  const terminal = talk('wait');
  await terminal.waitFor('skip this step');
  terminal.send(KEYS.down);
  await terminal.waitFor('Waiting...');
  terminal.home.write('done', '');
  await terminal.waitFor('answer: true');
  expect(await terminal.exit).toBe(0);
});

test('Enter skips a wait, and a question can follow', async () => {
  const terminal = talk('waitThenConfirm');
  await terminal.waitFor('skip this step');
  terminal.send(KEYS.enter);
  await terminal.waitFor('Enter to choose');
  terminal.send(KEYS.up, KEYS.enter);
  await terminal.waitFor('answer: [false,true]');
  expect(await terminal.exit).toBe(0);
});

test('any key ends a pause', async () => {
  const terminal = talk('pause');
  await terminal.waitFor('Press a key');
  terminal.send('x');
  expect(await terminal.exit).toBe(0);
});

test('quick work shows no spinner', async () => {
  const terminal = talk('quick');
  await terminal.waitFor('answer: 1');
  expect(terminal.text()).not.toContain('Working');
});

test.each(['crash', 'lateCrash'])('a %s gives a short masked message and no stack', async (step) => {
  const terminal = talk(step);
  await terminal.waitFor('a fault of its own: TypeError: <hidden> at ~');
  expect(await terminal.exit).toBe(1);
  expect(terminal.text()).not.toMatch(new RegExp(`${ACCOUNT}|talk\\.cjs|planted`));
});

describe.skipIf(process.platform === 'win32')("byte for byte, which Windows' pseudo-console does not pass on", () => {
  test('under NO_COLOR a menu has no colour', async () => {
    const terminal = talk('pick', { NO_COLOR: '1' });
    await terminal.waitFor('Space to tick');
    terminal.send(KEYS.enter);
    await terminal.waitFor('answer:');
    expect(terminal.raw()).not.toMatch(/\[\d+m/);
  });

  test('a dumb terminal is asked by number, with no escape code', async () => {
    const terminal = talk('pick', { TERM: 'dumb' });
    await terminal.waitFor('then Enter [3]');
    terminal.send('9\r');
    await terminal.waitFor('then Enter [3]');
    terminal.send('１ 2\r');
    await terminal.waitFor('answer: ["a","b"]');
    expect(await terminal.exit).toBe(0);
    expect(terminal.raw()).not.toContain('\x1b');
  });

  test('the spinner fits a narrow window, and is wiped without an escape code', async () => {
    const terminal = talk('busy', {}, { columns: 20 });
    await terminal.waitFor('Working');
    terminal.home.write('done', '');
    await terminal.waitFor('answer:');
    expect(terminal.raw()).toMatch(/^(\r. Working 確認して)+\r {19}\ranswer:/);
  });
});
