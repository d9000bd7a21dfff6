import { expect, test } from 'vitest';
import { CLIENT_IDS } from '../../src/clients/index.ts';
import { renderMarkdown } from '../../src/report/doctor/markdown.ts';
import { buildReport, exitOf } from '../../src/report/doctor/report.ts';
import { renderReport } from '../../src/report/doctor/text.ts';
import { ACCOUNT } from '../support/home.ts';
import { makeView } from '../support/view.ts';

const environment = { cli: '0.1.0', node: '22.22.2', os: 'Windows 11 x64', studio: '2.0.0' };
const generatedAt = new Date('2026-12-01T09:15:00Z');
const build = (findings, view = makeView()) => buildReport(view, { findings, environment, generatedAt });
const draw = (findings, options = {}) => renderReport(makeView(), build(findings), options);

const fix = { kind: 'move-port' };
const listening = { id: 'studio.listening', status: 'ok', details: { port: 47219, tools: 83 } };
const writesOff = { id: 'studio.writes-off', status: 'warn', details: {} };
const unreachable = { id: 'network.unreachable', status: 'skipped', details: { reason: 'sandbox' } };
const crashed = (error) => ({ id: 'check.crashed', status: 'skipped', details: { check: 'log', error } });
const ok = (client, details = {}) => ({
  id: 'client.ok',
  status: 'ok',
  clients: [client],
  details: { transport: 'http', waiting: false, ...details },
});
const mismatch = {
  id: 'client.port-mismatch',
  status: 'fail',
  clients: ['codex'],
  scope: 'user',
  file: `C:\\Users\\${ACCOUNT}\\.codex\\config.toml`,
  details: { found: 54080, expected: 47219 },
};
const fixable = { ...mismatch, fix };

test('the JSON holds masked findings with their texts, and only whether there is a fix', () => {
  expect(JSON.parse(JSON.stringify(build([fixable])))).toEqual({
    schemaVersion: 1,
    status: 'fail',
    generatedAt: '2026-12-01T09:15:00.000Z',
    environment: { ...environment, language: 'en' },
    findings: [
      {
        ...mismatch,
        file: '~\\.codex\\config.toml',
        summary: expect.stringContaining('54080'),
        remedy: expect.stringContaining('narraleaf '),
        fixable: true,
      },
    ],
  });
});

test.each([
  [[listening, crashed('x')], 'ok', 0],
  [[listening, writesOff], 'warn', 0],
  [[writesOff, mismatch], 'fail', 1],
  [[unreachable, mismatch], 'inconclusive', 3],
])('the status and exit follow the findings (%#)', (findings, status, exit) => {
  const report = build(findings);
  expect([report.status, exitOf(report)]).toEqual([status, exit]);
});

test('Studio comes first, then each client, and a shared finding appears once', () => {
  const shared = { ...mismatch, clients: ['claude-code', 'copilot'] };
  const lines = draw([ok('cursor'), shared, ok('claude-desktop'), listening]).split('\n');
  expect(lines.filter((line) => /^\S/.test(line)).slice(0, -1)).toEqual([
    'narraleaf doctor 0.1.0 · Windows 11 x64 · Node 22.22.2 · Studio 2.0.0 · 2026-12-01 09:15 UTC',
    'Studio',
    'Claude Code, Copilot CLI',
    'Claude Desktop',
    'Cursor',
  ]);
  expect(lines.filter((line) => line.endsWith('  [client.port-mismatch]'))).toHaveLength(1);
});

test('having no client at all is not put down to Studio', () => {
  const none = { id: 'client.not-configured', status: 'fail', clients: [], details: { installed: false } };
  expect(draw([none, listening])).toMatch(/\nStudio\n {2}✔.*\n\nAgent apps\n {2}✖/);
});

test('a healthy report of eight clients fits 24 lines', () => {
  expect(draw([listening, ...CLIENT_IDS.slice(0, 8).map((id) => ok(id))]).split('\n').length).toBeLessThanOrEqual(24);
});

test('clients that are merely not set up share a line, unless the report is verbose', () => {
  const unused = ['cursor', 'gemini'].map((id) => ({
    id: 'client.not-configured',
    status: 'note',
    clients: [id],
    details: { installed: true },
  }));
  expect(draw(unused)).toContain('  i Installed, but not set up for NarraLeaf: Cursor, Gemini CLI\n');
  expect(draw(unused, { verbose: true }).match(/\[client\.not-configured\]/g)).toHaveLength(2);
});

test('a verbose report adds ids, scopes, files and details', () => {
  const text = draw([listening, mismatch], { verbose: true });
  expect(text).toContain('[studio.listening]');
  expect(text).toContain('    scope: user\n    file: ~\\.codex\\config.toml\n    found: 54080\n    expected: 47219\n');
});

const SUPPORT = 'For support: narraleaf doctor --copy';

test.each([
  [[listening], 'No problems found.'],
  [
    [
      ok('cursor', { seen: 'connected' }),
      {
        id: 'client.not-configured',
        status: 'warn',
        clients: ['claude-desktop'],
        details: { installed: true, open: true },
      },
    ],
    'Claude Desktop has yet to reach Studio. 1 warning.',
  ],
  [[writesOff, crashed('x')], 'No problems found, 1 warning, 1 check skipped.'],
  [[{ ...writesOff, fix }], 'No problems found, 1 warning. `narraleaf doctor --fix` clears 1 warning.'],
  [
    [fixable, fixable, writesOff],
    `2 problems, 1 warning. \`narraleaf doctor --fix\` repairs both problems. ${SUPPORT}`,
  ],
  [
    [fixable, mismatch],
    `2 problems.\n\`narraleaf doctor --fix\` repairs 1 of the 2 problems; for the rest, follow the steps above.\n${SUPPORT}`,
  ],
  [[mismatch], `1 problem. Follow the steps above. ${SUPPORT}`],
  [[unreachable], `Studio could not be checked from here. ${SUPPORT}`],
])('the closing line claims no more than --fix does (%#)', (findings, closing) => {
  expect(draw(findings).split('\n\n').at(-1)).toBe(closing);
});

test('the suggested --fix keeps to the clients that were named', () => {
  expect(draw([fixable], { clients: ['codex'] })).toContain('`narraleaf doctor --fix --client codex`');
});

test.each([
  ['2026-12-01T09:20:00Z', 'just now'],
  ['2026-12-01T09:14:00Z', '1 minute ago'],
  ['2026-12-01T07:00:00Z', '2 hours ago'],
  ['2026-11-21T07:00:00Z', '10 days ago'],
])('%s is told as "%s"', (lastConnected, told) => {
  expect(draw([ok('cursor', { lastConnected })])).toContain(told);
});

test('no text can end the Markdown block or the inline code', () => {
  const markdown = renderMarkdown(makeView(), build([crashed('x\n```\n`````` <img> `')]), { verbose: true });
  expect(markdown.match(/`{3,}/g)).toEqual(['```', '```']);
  expect(markdown).toMatch(/^```text\n[^]+\n```\n\n`narraleaf-report:v1;[^`\n]+; end`$/);
});
