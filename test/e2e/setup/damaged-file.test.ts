import path from 'node:path';
import { expect, test } from 'vitest';
import { homeWithStudio } from '../../support/clients.ts';

const gooseFile = (home) =>
  process.platform === 'win32'
    ? path.join(home.appData, 'Block/goose/config/config.yaml')
    : '.config/goose/config.yaml';

test('a file that --fix would not mend is left alone, with a step that the author can take', async () => {
  const { home } = await homeWithStudio();
  home.folder('.gemini/settings.json');
  for (const [args, file, content, step] of [
    [['goose'], gooseFile(home), 'a:\n\tb: 1\n', 'text editor'],
    [['goose', '--remove'], gooseFile(home), 'a:\n\tb: 1\n', 'text editor'],
    [['goose'], gooseFile(home), `a: ${'x'.repeat(200_000)}`, 'grown by mistake'],
    [['cursor'], '.cursor/mcp.json', '{"mcpServers":', 'text editor'],
    // This broken file has no `narraleaf` entry, so `doctor --fix` would skip it. `setup` must suggest a text editor.
    [['claude-code', '--scope', 'project'], 'garden/.mcp.json', '{"mcpServers":{},}', 'text editor'],
    [['gemini'], '.gemini/other', '', 'ordinary file'],
  ]) {
    home.write(file, content);
    const { exit, stdout, stderr } = await home.run(['setup', args].flat(), { cwd: home.folder('garden') });
    const said = (stdout + stderr).replaceAll(/\s+/g, ' ');
    expect([exit, home.read(file)]).toEqual([1, content]);
    expect(said).toContain(step);
    expect(said).not.toContain('--fix');
  }
});

test('--fix is named for a file that it mends, and setup then works', async () => {
  const { home, studio } = await homeWithStudio();
  home.write(gooseFile(home), Buffer.from('\uFEFFnull\n', 'utf16le'));
  const { stdout, stderr } = await home.run(['setup', 'goose']);
  expect(stdout + stderr).toContain('doctor --fix --client goose');
  await home.run(['doctor', '--fix', '--client', 'goose', '--yes']);
  expect((await home.run(['setup', 'goose', '--transport', 'http'])).exit).toBe(0);
  expect(home.read(gooseFile(home))).toContain(studio.url);
});
