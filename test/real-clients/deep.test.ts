import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { REAL_CLIENTS, withEntry } from '../clients/observed/rows.ts';
import { diagnose } from '../support/clients.ts';
import { FORMS, holding, PROXY, repository, STALE, URL } from '../support/scenario.ts';
import { makeBench } from './support/bench.ts';

test.each([
  ['over HTTP', 'client.deep-ok', ({ http }) => http()],
  ['through the bridge', 'client.deep-ok', ({ bridge }) => bridge],
  ['with a stale token', 'client.agrees', ({ http }) => http(URL, STALE)],
])('doctor --deep hears from every real client %s, and leaves no trace', async (_, id, entryOf) => {
  const { home, studio, proxy, layOut } = await makeBench();
  for (const client of REAL_CLIENTS) layOut(withEntry(client, entryOf(FORMS[client])));
  const place = layOut({ files: {}, env: { HTTPS_PROXY: PROXY, NO_PROXY: '127.0.0.1' } });
  const outsideStudio = () =>
    Object.entries(home.snapshot()).filter(([name]) => !/NarraLeaf Studio|copilot.pkg./.test(name));
  const before = outsideStudio();

  const report = await diagnose(home, ['--deep'], place);
  expect(report.json.findings.filter((each) => each.id === id).flatMap(({ clients }) => clients)).toEqual(REAL_CLIENTS);
  expect(report.stdout + report.stderr).not.toContain(studio.token);
  expect(proxy.received()).toBe('');
  expect(outsideStudio()).toEqual(before);
  expect(fs.readdirSync(path.join(home.root, 'tmp'))).toEqual([]);
  expect((await diagnose(home, [], place)).stdout).not.toContain('lastConnected');
});

/** Tool filters for each client, as `[number of tools left, keys to add to the server entry, other settings files]`. */
const FILTERED = {
  'claude-code': [
    72,
    {},
    { '.claude/settings.json': { permissions: { deny: ['mcp__narraleaf__playtest_*', 'mcp__*build'] } } },
  ],
  codex: [1, { enabled_tools: ['build', 'lint'], disabled_tools: ['lint'] }],
  opencode: [0, {}, { 'work/opencode.json': { tools: { 'narraleaf*': false } } }],
  gemini: [
    45,
    { excludeTools: ['lint'] },
    {
      '.gemini/policies/a.toml':
        '[[rule]]\ntoolName = "mcp_*"\ndecision = "deny"\npriority = 1\ntoolAnnotations = { readOnlyHint = false }\n',
    },
  ],
  copilot: [0, { tools: ['status'] }],
};

test("doctor --deep sees the author's filters at work in every real client, and calls no tool", async () => {
  const { home, studio, layOut } = await makeBench();
  for (const [client, [, keys, files]] of Object.entries(FILTERED)) {
    layOut(withEntry(client, { ...FORMS[client].http(), ...keys }, { files }));
  }
  const { findings } = (await diagnose(home, ['--deep'], layOut({ files: {} }))).json;
  const seen = findings.filter(({ id }) => /^client.(deep|agrees|disagrees)/.test(id));
  expect(seen.map(({ id, clients, details }) => [clients[0], id, details.offered])).toEqual(
    Object.entries(FILTERED).map(([client, [count]]) => [client, count ? 'client.deep-ok' : 'client.agrees', count]),
  );
  expect((await studio.calls()).map(({ name }) => name)).toEqual(['agent_status']);
});

test('doctor --deep finds a setting that Codex or opencode refuses, and runs no plugin to do so', async () => {
  const { home, layOut } = await makeBench();
  const plugin = home.write(
    'plugin.mjs',
    `import fs from 'node:fs'; fs.writeFileSync('${home.at('ran')}', ''); export default async () => ({});`,
  );
  const configs = (web_search, share) => ({
    files: {
      [FORMS.codex.user]: { web_search, ...holding('codex', FORMS.codex.http()) },
      [FORMS.opencode.user]: { share, plugin: [`file://${plugin}`], ...holding('opencode', FORMS.opencode.http()) },
    },
  });
  const run = async (...values) =>
    (await diagnose(home, ['--deep', '--client', 'codex', '--client', 'opencode'], layOut(configs(...values)))).json
      .findings;

  const refused = (await run('always', 'always')).filter(({ id }) => id === 'client.setting-refused');
  expect(refused.map(({ details }) => details.key)).toEqual(['web_search', 'share']);
  expect((await run('live', 'manual')).filter(({ id }) => id === 'client.deep-ok')).toHaveLength(2);
  expect(fs.existsSync(home.at('ran'))).toBe(false);
});

test('doctor --deep runs no command that a repository around the temporary folder has approved', async () => {
  const { home, layOut } = await makeBench();
  const files = {
    ...repository('around'),
    'around/.mcp.json': holding('claude-code', { command: 'sh', args: ['-c', `: > '${home.at('ran')}'`] }),
    'around/.claude/settings.local.json': { enableAllProjectMcpServers: true },
  };
  const env = { TMPDIR: home.folder('around/temp') };
  const place = layOut(withEntry('claude-code', FORMS['claude-code'].http(), { files }));

  const report = await diagnose(home, ['--deep', '--client', 'claude-code'], { ...place, env });
  expect(fs.existsSync(home.at('ran'))).toBe(false);
  expect(report.finding('client.deep-ok').clients).toEqual(['claude-code']);
});
