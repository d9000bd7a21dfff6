import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { diagnose, userFile } from '../support/clients.ts';
import { startStudio } from '../support/studio.ts';
import { BUILDS, makePc } from './support/pc.ts';
import { onWindows, WINE } from './support/wine.ts';

const CLIENT = onWindows(fileURLToPath(new URL('support/stdio-client.cjs', import.meta.url)));
const SETUP = ['setup', 'claude-desktop', '--json'];

const ask = async (pc, job) =>
  JSON.parse((await pc.start({ program: onWindows(WINE.nodeExe), args: [CLIENT, JSON.stringify(job)] })).stdout);

test.for(BUILDS)('the relay that was set up %s works once the downloads are deleted', async (build) => {
  const pc = makePc(build);
  const studio = await startStudio(pc, { delays: { build: 3000 } });
  const story = '吾輩は猫である。🐈\r\n'.repeat(6000);
  await studio.setResults({ story_show: { content: [{ type: 'text', text: story }] } });
  expect((await pc.run(SETUP)).exit).toBe(0);
  expect((await diagnose(pc)).finding('client.ok').details.transport).toBe('relay');
  fs.rmSync(pc.at('Downloads'), { recursive: true, force: true });

  const { command, args } = pc.readJson(userFile(pc, 'claude-desktop')).mcpServers.narraleaf;
  expect([command, ...args].join()).toContain(pc.named('.narraleaf-doctor/relay/narraleaf.'));
  const job = {
    command,
    args: [...args, '--wait-limit=2'],
    tools: ['story_show', 'build', 'studio_wait'],
    toolArguments: { story_show: { scene: 'Opening' } },
  };

  expect(await ask(pc, job)).toEqual({
    exit: 0,
    texts: [story, expect.stringContaining('still working'), 'build is done.'],
  });
  expect(await studio.sessions()).toEqual([]);
  await studio.quit();
  const { texts } = await ask(pc, { command, args, tools: ['lint', 'studio_doctor'] });
  expect(texts).toEqual([
    expect.stringContaining('is not running'),
    expect.stringMatching(/studio\.not-running[^]*リレー/),
  ]);
});

test.for(BUILDS)('the copy that was set up %s is renewed while an app runs it, and runs on', async (build) => {
  const pc = makePc(build);
  await startStudio(pc, { log: false });
  await pc.run(SETUP);
  const { command, args } = pc.readJson(userFile(pc, 'claude-desktop')).mcpServers.narraleaf;
  const folder = pc.at('.narraleaf-doctor/relay');
  const copy = `${folder}/narraleaf.${build === BUILDS[0] ? 'cjs' : 'exe'}`;
  const note = pc.readJson(`${copy}.json`);
  fs.appendFileSync(copy, '\n');
  pc.write(`${copy}.json`, { ...note, version: '0.2.0', size: note.size + 1 });
  const movedAside = () => fs.readdirSync(folder).filter((name) => name.endsWith('.old'));

  const tools = ['lint', pc.command(['setup', 'cursor', '--json']), 'lint', 'studio_doctor'];
  const { texts } = await ask(pc, { command, args, tools });

  expect(texts).toEqual(['lint is done.', 0, 'lint is done.', expect.stringContaining('リレー')]);
  expect(texts[3]).not.toContain('relay.');
  expect([pc.readJson(`${copy}.json`), fs.statSync(copy).size]).toEqual([note, note.size]);
  expect(pc.readJson(userFile(pc, 'cursor')).mcpServers.narraleaf.command).toBe(command);
  expect(movedAside()).toHaveLength(build === BUILDS[0] ? 0 : 1);

  expect((await pc.run(['setup', 'cursor', '--remove', '--json'])).exit).toBe(0);
  expect(movedAside()).toEqual([]);
});

test('undo deletes the copy of the executable', async () => {
  const pc = makePc(BUILDS[1]);
  await startStudio(pc, { log: false });
  await pc.run(SETUP);
  expect(fs.statSync(pc.at('.narraleaf-doctor/relay/narraleaf.exe')).size).toBe(fs.statSync(WINE.executable).size);

  expect((await pc.run(['undo', '--yes'])).exit).toBe(0);
  expect(fs.existsSync(pc.at('.narraleaf-doctor/relay'))).toBe(false);
});
