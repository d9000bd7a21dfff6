import fs from 'node:fs';
import { expect, test } from 'vitest';
import { diagnose, homeWithStudio, httpEntry, OLD_TOKEN } from '../../support/clients.ts';
import { writeProgram } from '../../support/programs.ts';

test('a thousand stale local entries go in one write, with progress, and undo brings every byte back', async () => {
  const { home, studio } = await homeWithStudio();
  const other = { command: 'node' };
  const local = { mcpServers: { other, narraleaf: httpEntry('claude-code', { ...studio, token: OLD_TOKEN }) } };
  const folders = Array.from({ length: 1000 }, (_, index) => home.folder(`story-${index}`).replaceAll('\\', '/'));
  const configWith = (record) => ({
    mcpServers: { narraleaf: { ...httpEntry('claude-code', studio), timeout: 1_260_000 } },
    projects: Object.fromEntries(folders.map((folder) => [folder, record])),
  });
  home.write('.claude.json', configWith(local));
  const original = home.read('.claude.json');
  writeProgram(home.bin, 'claude', `require('node:fs').writeFileSync(${JSON.stringify(home.at('started'))}, '')`);

  const { exit, stderr } = await home.run(['doctor', '--fix', '--yes']);
  expect([exit, stderr]).toEqual([0, expect.stringContaining('Preparing changes to 1000 entries')]);
  expect(home.read('.claude.json')).toBe(`${JSON.stringify(configWith({ mcpServers: { other } }), null, 2)}\n`);
  expect(fs.existsSync(home.at('started'))).toBe(false);
  expect((await diagnose(home)).failures).toEqual([]);

  await home.run(['undo', '--yes']);
  expect(home.read('.claude.json')).toBe(original);
});
