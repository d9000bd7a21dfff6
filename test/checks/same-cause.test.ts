import { expect, test } from 'vitest';
import { joinCauses } from '../../src/checks/same-cause.ts';
import { withSharedLines } from '../../src/report/doctor/shared-lines.ts';
import { describeFindings } from '../../src/report/findings.ts';
import { makeView } from '../support/view.ts';

const NOW = new Date('2026-12-01T09:15:00Z');
const found = (id, client, details = {}, more = {}) => ({
  id,
  status: 'fail',
  clients: [client],
  file: `/srv/${client}.json`,
  details,
  ...more,
});
const brief = (findings) => findings.map(({ id, status, clients }) => [id, status, ...clients].join(' '));

test('a fault in a shared file is one finding, as grave as its gravest sighting', () => {
  const seen = (client, status) => found('client.origin-header', client, {}, { file: '/srv/.mcp.json', status });
  expect(brief(joinCauses([seen('vscode', 'warn'), seen('claude-code', 'fail'), seen('vscode', 'warn')]))).toEqual([
    'client.origin-header fail vscode claude-code',
  ]);
});

test("an ignored file explains the missing token of its own client, and not another client's", () => {
  const findings = [
    found('client.token-missing', 'claude-code', { problem: 'unset' }),
    found('client.settings-ignored', 'claude-code', { variable: 'TOKEN' }),
    found('client.token-missing', 'codex', { problem: 'unset' }),
  ];
  expect(brief(joinCauses(findings))).toEqual([
    'client.settings-ignored fail claude-code',
    'client.token-missing fail codex',
  ]);
});

const connected = (lastConnected) => ({ transport: 'http', waiting: false, lastConnected });

test.each(
  [
    [1, 'client.token-stale', { problem: 'old' }],
    [1, 'client.token-missing', { problem: 'placeholder' }],
    [2, 'client.token-missing', { problem: 'no-header' }],
    [1, 'client.disabled', { reason: 'switched-off', key: 'enabled' }],
    [2, 'client.disabled', { reason: 'untrusted' }],
    [2, 'client.legacy-sse', {}],
    [2, 'client.port-mismatch', { found: 1, expected: 3 }, { found: 2, expected: 3 }],
    [1, 'client.ok', connected('2026-12-01T07:01:00Z'), connected('2026-12-01T07:02:00Z')],
    [2, 'client.ok', connected('2026-12-01T07:01:00Z'), connected('2026-12-01T09:02:00Z')],
  ].map(([lines, id, first, second = first]) => [lines, id, first, second]),
)('a public report gives %i line(s) to two clients with %s %j, in every language', (lines, id, first, second) => {
  for (const language of ['en', 'ja', 'zh']) {
    const view = makeView({ language });
    const told = describeFindings(view, [found(id, 'codex', first), found(id, 'cursor', second)], NOW);
    const shown = withSharedLines(view, told, '', NOW);
    expect(shown).toHaveLength(lines);
    expect(shown.filter(({ clients, summary }) => clients.length > 1 && summary.includes('Codex'))).toEqual([]);
  }
});
