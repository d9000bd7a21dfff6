import { expect, test } from 'vitest';
import { bridgeEntry, configure, diagnose, homeWithStudio, HTTP_CLIENTS, httpEntry } from '../../support/clients.ts';
import { installStudio } from '../../support/studio.ts';

// A dummy proxy address. `doctor` only reads the proxy variables, and never connects to the proxy.
const PROXY = 'http://127.0.0.1:9';
const TERMINAL_CLIENTS = ['claude-code', 'codex', 'opencode', 'gemini', 'copilot'];

test.each([
  [{ HTTP_PROXY: PROXY }, TERMINAL_CLIENTS],
  [{ HTTPS_PROXY: PROXY }, ['claude-code', 'gemini', 'copilot']],
  [{ ALL_PROXY: PROXY }, ['claude-code', 'codex', 'opencode', 'gemini']],
  [{ HTTP_PROXY: PROXY, NO_PROXY: 'localhost' }, TERMINAL_CLIENTS],
  [{ HTTP_PROXY: PROXY, NO_PROXY: '127.*' }, TERMINAL_CLIENTS],
  [{ HTTP_PROXY: PROXY, NO_PROXY: 'example.com, 127.0.0.1' }, []],
  [{ HTTP_PROXY: '' }, []],
])('with %j, the clients that would use the proxy are %j', async (env, expected) => {
  const { home, studio } = await homeWithStudio();
  for (const client of HTTP_CLIENTS) configure(home, client, httpEntry(client, studio));
  const run = await diagnose(home, [], { env });
  const failing = run.json.findings.filter(({ status }) => status === 'fail');
  expect(failing.map(({ id, clients }) => [id, clients])).toEqual(
    expected.length > 0 ? [['network.proxy', expected]] : [],
  );
  expect(run.finding('studio.listening').status).toBe('ok');
});

test('the remedy keeps the author’s exemptions, and the proxy’s password is not shown', async () => {
  const { home, studio } = await homeWithStudio();
  configure(home, 'codex', httpEntry('codex', studio));
  const run = await diagnose(home, [], {
    env: { HTTP_PROXY: 'http://me:hunter2pass@127.0.0.1:9', NO_PROXY: 'example.com' },
  });
  expect(run.finding('network.proxy').details).toEqual({
    source: 'HTTP_PROXY',
    proxy: '127.0.0.1:9',
    variable: 'NO_PROXY',
    noProxy: 'example.com,127.0.0.1,localhost',
  });
  expect(run.stdout).not.toContain('hunter2pass');
});

test('Claude Code’s own settings can cause it and cure it', async () => {
  const { home, studio } = await homeWithStudio();
  configure(home, 'claude-code', httpEntry('claude-code', studio));
  home.write('.claude/settings.json', { env: { HTTP_PROXY: PROXY } });
  expect((await diagnose(home)).failures).toEqual(['network.proxy']);
  home.write('.claude/settings.json', { env: { NO_PROXY: '127.0.0.1' } });
  expect((await diagnose(home, [], { env: { HTTP_PROXY: PROXY } })).failures).toEqual([]);
});

test('the bridge is not affected, and a client whose rules are not known only warns', async () => {
  const { home, studio } = await homeWithStudio();
  configure(home, 'codex', bridgeEntry('codex', installStudio(home)));
  configure(home, 'cursor', httpEntry('cursor', studio));
  expect(await diagnose(home, [], { env: { HTTP_PROXY: PROXY } })).toMatchObject({
    failures: [],
    warnings: ['client.result-limit', 'network.proxy'],
  });
});
