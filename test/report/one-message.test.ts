import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { CLIENT_IDS, clientName } from '../../src/clients/index.ts';
import { UserError } from '../../src/model/exit.ts';
import { LANGUAGES } from '../../src/model/language.ts';
import { renderMarkdown } from '../../src/report/doctor/markdown.ts';
import { publicProgram, withProgramName } from '../../src/report/doctor/program.ts';
import { buildReport, exitOf } from '../../src/report/doctor/report.ts';
import { openReport } from '../../src/report/doctor/saved.ts';
import { renderReport } from '../../src/report/doctor/text.ts';
import { makeView } from '../support/view.ts';

const NOW = new Date('2026-12-01T09:15:00Z');
const PROGRAM = '.\\narraleaf-win-x64.exe';
const FILES = {
  'claude-code': '~\\.claude.json',
  codex: '~\\.codex\\config.toml',
  opencode: '~\\.config\\opencode\\opencode.json',
  gemini: '~\\.gemini\\settings.json',
  vscode: '~\\AppData\\Roaming\\Code\\User\\mcp.json',
};
const FIVE = Object.keys(FILES);
const environment = {
  cli: '0.1.0',
  node: '22.22.2',
  os: 'Windows 11 x64 (Microsoft Windows 11 Home 24H2, build 26100, hypervisor)',
  studio: '2.0.0',
  install: 'executable',
  program: PROGRAM,
  apps: { 'claude-code': '2.1.358', codex: '0.177.3', opencode: '1.19.5', gemini: '0.72.0' },
  history: {
    since: '2026-11-24T09:15:00.000Z',
    starts: 12,
    uncleanExits: 2,
    failedBinds: 1,
    tokenChanges: 1,
    portChanges: 1,
  },
};
const listening = { id: 'studio.listening', status: 'ok', details: { port: 47219, tools: 83 } };
const writesOff = { id: 'studio.writes-off', status: 'warn', details: {} };
const fault = (client, id, details) => ({
  id,
  status: 'fail',
  clients: [client],
  scope: 'user',
  file: FILES[client] ?? '~\\<folder>\\mcp.json',
  details,
  fix: { kind: 'edit', edits: [] },
});
const oldPort = (client, found = 54080) => fault(client, 'client.port-mismatch', { found, expected: 47219 });
const folders = (count) => Array.from({ length: count }, (_, index) => `<project-${index + 1}>`);
const localScope = (client, count) =>
  fault(client, 'client.local-scope', { folders: folders(count), worksHere: false });
const ONE_CAUSE = [listening, writesOff, ...FIVE.map((id) => oldPort(id))];
const FIVE_CAUSES = [
  listening,
  writesOff,
  localScope(FIVE[0], 2),
  ...FIVE.slice(1).map((id, index) => oldPort(id, 5000 + index)),
];

function share(findings, language = 'en', options = {}) {
  const view = withProgramName(makeView({ language }), PROGRAM);
  const report = buildReport(view, { findings, environment, generatedAt: NOW });
  return { report, markdown: renderMarkdown(view, report, options) };
}
const open = (text) => openReport(makeView(), text, NOW, false);
const dataOf = ({ findings }) => findings.map(({ summary: _summary, remedy: _remedy, ...data }) => data);
const failuresOf = (report) => dataOf(report).filter(({ status }) => status === 'fail');

describe.each(LANGUAGES)('in %s', (language) => {
  test('five clients with one cause are told once, and nothing is left out', () => {
    const { report, markdown } = share(ONE_CAUSE, language);
    expect(markdown.length).toBeLessThan(2000);
    expect(markdown.match(/\[client\.port-mismatch\]/g)).toHaveLength(1);
    for (const id of FIVE) expect(markdown).toContain(clientName(id));
    expect(dataOf(open(markdown))).toEqual(dataOf(report));
    expect(open(markdown).environment).toEqual({ ...environment, language: 'en' });
  });

  test('five clients with five causes fit, and the line keeps every failure', () => {
    const { report, markdown } = share(FIVE_CAUSES, language);
    expect(markdown.length).toBeLessThan(2000);
    expect(failuresOf(open(markdown))).toEqual(failuresOf(report));
  });

  test('any report fits, keeps its status, and is marked as partial exactly when it is', () => {
    const client = fc.constantFrom(...CLIENT_IDS);
    const finding = fc.oneof(
      fc.constantFrom(listening, writesOff, {
        id: 'network.unreachable',
        status: 'skipped',
        details: { reason: 'sandbox' },
      }),
      fc.tuple(client, fc.integer({ min: 5000, max: 5003 })).map(([id, port]) => oldPort(id, port)),
      fc.tuple(client, fc.integer({ min: 1, max: 300 })).map(([id, count]) => localScope(id, count)),
    );
    fc.assert(
      fc.property(fc.array(finding, { maxLength: 40, size: 'max' }), (findings) => {
        const { report, markdown } = share(findings, language);
        const opened = open(markdown);
        const isWhole = JSON.stringify(dataOf(opened)) === JSON.stringify(dataOf(report));
        expect(markdown.length).toBeLessThan(2000);
        expect([opened.status, opened.partial]).toEqual([report.status, isWhole ? undefined : 'shortened']);
        expect(isWhole || markdown.includes('doctor --copy --verbose')).toBe(true);
      }),
      { seed: 1, numRuns: 25 },
    );
  });
});

test('a verbose report is never shortened', () => {
  const { report, markdown } = share(
    CLIENT_IDS.map((id) => localScope(id, 20)),
    'en',
    { verbose: true },
  );
  expect(markdown).not.toContain('Shortened');
  expect(dataOf(open(markdown))).toEqual(dataOf(report));
});

test('a paste that is cut at any character is refused, or gives the findings before the cut and never passes', () => {
  const { report, markdown } = share([listening, writesOff, oldPort('codex'), localScope('claude-code', 1)], 'ja');
  const complete = markdown.lastIndexOf('; end') + '; end'.length;
  const afterHead = markdown.indexOf(');', markdown.indexOf('narraleaf-report')) + 1;
  for (let length = 0; length < complete; length++) {
    const paste = markdown.slice(0, length);
    if (length < afterHead) {
      expectRefused(paste);
      continue;
    }
    const opened = open(paste);
    const survivors = paste.match(/; [a-z]+:[\w.-]+\((?:[^()]|\([^()]*\))*\)/g) ?? [];
    expect(dataOf(opened)).toEqual(dataOf(report).slice(0, survivors.length));
    expect(opened.partial).toBe('cut');
    expect(exitOf(opened)).not.toBe(0);
  }
});

test('JSON that is cut at any character is refused', () => {
  const json = JSON.stringify(share([listening, oldPort('codex')]).report);
  for (let length = 0; length < json.length; length++) expectRefused(json.slice(0, length));
});

function expectRefused(text) {
  expect(() => open(text)).toThrow(
    expect.objectContaining({ code: expect.stringMatching(/^(?:not-a-report|report-damaged)$/) }),
  );
}

test('a cut report says that it is partial, names what only its text holds, and claims nothing', () => {
  const { markdown } = share([listening, oldPort('codex')]);
  const text = renderReport(makeView(), open(`${markdown.slice(0, -30)}\nThanks; please help`), { saved: true });
  expect(text).toContain('Its text also names: client.port-mismatch\nThis is only part of the report');
  expect(text).not.toContain('No problems');
});

test('a bug of ours is not told as a damaged report', () => {
  const { markdown } = share([listening]);
  vi.stubGlobal('decodeURIComponent', () => null.length);
  try {
    expect(() => open(markdown)).toThrow(TypeError);
  } finally {
    vi.unstubAllGlobals();
  }
  expect(() => open(markdown.replace('47219,', '%E3,'))).toThrow(UserError);
});

test("the steps of a saved report are spelled for the author's program, unless that is not ours", () => {
  const { markdown } = share([oldPort('codex')]);
  expect(open(markdown).findings[0].remedy).toContain(`${PROGRAM} setup codex`);
  expect(open(markdown.replace(/program=[^,]+/, 'program=rm+-rf')).findings[0].remedy).toContain('Run narraleaf setup');
});

test.each([
  ['npx narraleaf-doctor', undefined, 'npx narraleaf-doctor'],
  ['node ~/Moonlit/bin/run.js', undefined, 'narraleaf'],
  ['narraleaf', 'narraleaf.exe', 'narraleaf'],
  ['~\\Moonlit\\narraleaf-win-x64.exe', 'narraleaf-win-x64.exe', PROGRAM],
  ['~/Moonlit/narraleaf-macos-arm64', 'narraleaf-macos-arm64', './narraleaf-macos-arm64'],
  ['.\\moonlit.exe', 'moonlit.exe', '.\\narraleaf.exe'],
])('in public, %s (%s) is spelled %s', (typed, executable, spelled) => {
  expect(publicProgram(typed, executable)).toBe(spelled);
});
