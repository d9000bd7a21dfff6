import path from 'node:path';
import { expect, test } from 'vitest';
import { bearer, configure, diagnose, homeWithStudio, httpEntry, install, OLD_TOKEN } from '../../support/clients.ts';

const fix = (home) => home.run(['doctor', '--fix', '--yes']);
const listOf = (narraleaf) => ({ mcpServers: { narraleaf } });

test.each([
  ['build', '["build"]'],
  ['build, lint', '["build", "lint"]'],
])('a filter written as the text %j still holds after its repair', async (text, list) => {
  const { home, studio } = await homeWithStudio();
  const file = configure(home, 'codex', { ...httpEntry('codex', studio), disabled_tools: text });
  await fix(home);
  expect(home.read(file)).toContain(`disabled_tools = ${list}`);
  expect((await diagnose(home)).finding('client.entry-invalid')).toBeUndefined();
});

test.each([{ trust: true }, { autoApprove: ['*'] }, { alwaysAllow: ['build'] }])(
  'moving an unread entry does not put %j in force, and keeps its filter',
  async (approval) => {
    const { home, studio } = await homeWithStudio();
    const entry = { ...httpEntry('gemini', studio), excludeTools: ['build'] };
    const file = configure(home, 'gemini', entry);
    home.write(file, { servers: { narraleaf: { ...entry, ...approval } } });
    await fix(home);
    const { timeout, excludeTools } = entry;
    expect(home.readJson(file).mcpServers.narraleaf).toEqual({
      command: expect.any(String),
      args: expect.arrayContaining(['relay']),
      timeout,
      excludeTools,
    });
  },
);

test("a project's new entry hides what the user's entry hid", async () => {
  const { home, studio } = await homeWithStudio();
  const entry = { url: studio.url, headers: bearer(studio.token), disabledTools: ['build'] };
  home.write('.kiro/settings/mcp.json', listOf(entry));
  await home.run(['setup', 'kiro', '--scope', 'project', '--yes'], { cwd: home.folder('garden') });
  expect(home.readJson('garden/.kiro/settings/mcp.json').mcpServers.narraleaf.disabledTools).toEqual(['build']);
});

test.each([
  [['Trae CN'], 'Trae CN', 'trae'],
  [['Trae', 'Trae CN'], 'Trae', 'trae'],
  [['Trae', 'Trae CN'], 'Trae CN', 'trae-cn'],
])('with the editions %j, a stale token in %s is found once, in %s', async (editions, stale, client) => {
  const { home, studio } = await homeWithStudio();
  for (const edition of editions) {
    const folder = path.join(home.appData, edition, 'User');
    install(home, folder);
    const headers = bearer(edition === stale ? OLD_TOKEN : studio.token);
    home.write(path.join(folder, 'mcp.json'), listOf({ url: studio.url, headers }));
  }
  const run = await diagnose(home);
  expect([run.failures, run.finding('client.token-stale').clients]).toEqual([['client.token-stale'], [client]]);
  await fix(home);
  expect((await diagnose(home)).failures).toEqual([]);
});
