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
