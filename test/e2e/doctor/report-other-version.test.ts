import fs from 'node:fs';
import { expect, test } from 'vitest';
import { makeHome } from '../../support/home.ts';

const SAVED = JSON.parse(fs.readFileSync(new URL('../../fixtures/report-v1.json', import.meta.url), 'utf8'));

test.for([
  { clients: ['quill'], scope: 'user' },
  { clients: ['codex'], scope: 'team' },
])('a saved finding about $clients in the $scope scope is shown among the others', async (names) => {
  const finding = { id: 'client.legacy-sse', status: 'fail', summary: 'Its own words', details: {}, ...names };
  const input = JSON.stringify({ ...SAVED, findings: [...SAVED.findings, finding] });
  const { exit, stdout } = await makeHome().run(['doctor', '--from', '-', '--verbose', '--lang', 'en'], { input });
  expect(exit).not.toBe(0);
  for (const shown of ['Its own words', finding.id, SAVED.findings.at(-1).id]) expect(stdout).toContain(shown);
});
