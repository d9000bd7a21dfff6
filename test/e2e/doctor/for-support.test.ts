import fs from 'node:fs';
import { expect, test } from 'vitest';
import { REAL_CLIENTS } from '../../clients/observed/rows.ts';
import { makeHome } from '../../support/home.ts';
import { FORMS, GEMINI_TRUST, holding, layOut, STALE, URL } from '../../support/scenario.ts';
import { startStudio } from '../../support/studio.ts';

async function withStaleClients(clients, options) {
  const home = makeHome();
  const studio = await startStudio(home, options);
  const files = Object.fromEntries(clients.map((id) => [FORMS[id].user, holding(id, FORMS[id].http(URL, STALE))]));
  layOut(home, { files: { ...files, ...GEMINI_TRUST } }, { PORT: studio.port });
  return { home, studio };
}

test.each(['en', 'ja', 'zh'])(
  'a report of five stale clients in %s fits one message, and opens again',
  async (lang) => {
    const { home, studio } = await withStaleClients(REAL_CLIENTS);
    await studio.regenerateToken();
    const { stdout } = await home.run(['doctor', '--markdown', '--lang', lang]);
    expect(stdout.length).toBeLessThanOrEqual(2000);
    expect(stdout.match(/\[client\.token-stale\]/g)).toHaveLength(1);

    const { json } = await home.run(['doctor', '--from', '-', '--json'], { input: stdout });
    const stale = json.findings.filter(({ id }) => id === 'client.token-stale').flatMap(({ clients }) => clients);
    expect(stale).toEqual(expect.arrayContaining(REAL_CLIENTS));
    expect(json.environment).toMatchObject({
      install: process.env.NARRALEAF_TEST_EXE ? 'executable' : 'npm',
      history: { starts: 1, tokenChanges: 1 },
    });
  },
);

test.skipIf(process.platform === 'win32')("a report gives an app's version and Studio's history", async () => {
  const { home } = await withStaleClients(['codex']);
  home.write('npm/codex/package.json', JSON.stringify({ name: '@openai/codex', version: '0.177.3' }));
  fs.chmodSync(home.write('npm/codex/codex', ''), 0o755);
  fs.symlinkSync(home.at('npm/codex/codex'), `${home.bin}/codex`);
  const { stdout } = await home.run(['doctor', '--markdown']);
  expect(stdout).toMatch(/\nCodex 0\.177\.3\nStudio's log since [\d :-]+ UTC: 1 start\n/);
});

test('following `next` repairs what an agent can, and then names the step of the author', async () => {
  const { home, studio } = await withStaleClients(['codex']);
  const nextStep = async () => (await home.run(['doctor', '--json', '--client', 'codex'])).json.next;
  const next = await nextStep();
  expect(next).toMatchObject({ who: 'agent', command: expect.stringMatching(/ doctor --fix --client codex --yes$/) });
  expect((await home.run(next.command.slice(next.command.lastIndexOf('doctor')).split(' '))).exit).toBe(0);
  expect((await nextStep())?.who).not.toBe('agent');
  await studio.quit();
  expect(await nextStep()).toEqual({ who: 'author', step: expect.stringContaining('Studio') });
});

test.each(['en', 'ja', 'zh'])(
  "a log's report in %s fits one message and holds no name of the author's",
  async (lang) => {
    const home = makeHome();
    const codes = [
      'writes_disabled',
      'path_not_allowed',
      ...Array.from({ length: 40 }, (_, index) => `moonlit_${index}`),
    ];
    const rows = codes.map((code, index) => ({
      time: '2026-12-01T09:15:00.000Z',
      tool: index === 0 ? 'story_apply' : 'moonlit__draw',
      client: index === 0 ? 'claude-code' : 'moonlit-bot',
      status: 'refused',
      code,
      message: 'Moonlit is not saved',
    }));
    const file = home.write('Moonlit/moonlit.jsonl', rows.map((row) => JSON.stringify(row)).join('\n'));
    const { stdout } = await home.run(['log', file, '--markdown', '--lang', lang]);
    expect(stdout.length).toBeLessThanOrEqual(2000);
    expect(stdout).not.toMatch(/moonlit/i);
    expect(stdout).toMatch(/\[writes_disabled\]\n.*story_apply · Claude Code\n[^]* log\n```\n$/);
  },
);

test.skipIf(process.platform !== 'linux')('log --copy prints the report when there is no clipboard', async () => {
  const { home } = await withStaleClients([]);
  const { stdout, stderr } = await home.run(['log', '--copy']);
  expect(stdout).toMatch(/^```text\n[^]*UTC: 1 start\n/);
  expect(stderr).toContain('log --markdown > report.md');
});

test('explain tells a guess as a guess, unknown text with what the doctor finds, and drops with the history', async () => {
  const { home } = await withStaleClients(['codex']);
  const explain = async (...words) => (await home.run(['explain', ...words])).stdout;
  expect(await explain('purple elephants')).toMatch(/is not a code[^]*finds this now[^]*\[client\.token-stale\]/);
  expect(await explain('it drops sometimes')).toMatch(/This is a guess[^]*Studio's log since .*: 1 start\n$/);
  const { matches } = JSON.parse(await explain('Missing or wrong bearer token', '--json'));
  expect(matches.map(({ id, certain }) => [id, certain])).toEqual([
    ['client.token-stale', true],
    ['client.token-missing', false],
  ]);
});
