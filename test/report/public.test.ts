import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { definitionOf, FINDING_IDS } from '../../src/checks/finding.ts';
import { LANGUAGES } from '../../src/model/language.ts';
import { renderMarkdown } from '../../src/report/doctor/markdown.ts';
import { buildReport } from '../../src/report/doctor/report.ts';
import { openReport } from '../../src/report/doctor/saved.ts';
import { renderReport } from '../../src/report/doctor/text.ts';
import { publicEnvironment, publicFindings } from '../../src/report/mask/public.ts';
import { ACCOUNT, makeHome } from '../support/home.ts';
import { BUILT_IN } from '../support/stand-in/tools.js';
import { makeView } from '../support/view.ts';

const NOW = new Date('2026-12-01T09:15:00Z');
const LOGIN = 'zebulon:hunter2';
const MARKERS = ['moonlit', 'MOONLIT', '月夜'];

/** Templates for the text fields of generated findings. Each @ is replaced by a private word that must be masked. */
const SHAPES = String.raw`@ .@ @.json narraleaf-@ NARRALEAF_@ mcpServers.@.url narraleaf.@ narraleaf_gallery__@ @.exe
  ~/@ ~/.@/mcp.json ~/.config/@/config.toml ~\AppData\Roaming\@\@ "D:\@\a.exe" /opt/@/node @/token \\@\share
  ~/@/.cursor/mcp.json <project-1>@ <@> @.local:7890 localhost,@,127.0.0.1 127.0.0.1.@ http://@:1/mcp
  http://127.0.0.1:1/@ @://localhost --user-data-dir=~/@ C%3A%5C@ 2026-12-01T@ UTF-8/@`.split(/\s+/);
const PRIVATE = [
  `http://${LOGIN}@127.0.0.1:7890`,
  `C%3A%5CUsers%5C${ACCOUNT}`,
  `${ACCOUNT}-nas`,
  `${ACCOUNT.toUpperCase()}_TOKEN`,
  `${ACCOUNT} said no`,
  `D:\\${ACCOUNT}\\a`,
];
const marked = fc
  .tuple(fc.constantFrom(...SHAPES), fc.constantFrom(...MARKERS), fc.constantFrom('', '', '', ...PRIVATE))
  .map(([shape, marker, more]) => `${shape.replaceAll('@', marker)} ${more}`.trim());

function detailsOf(schema) {
  if (schema.type === 'string') return schema.textKind === 'time' ? fc.constant(NOW.toISOString()) : marked;
  if (schema.type === 'picklist') return fc.constantFrom(...schema.options);
  if (schema.type === 'optional') return detailsOf(schema.wrapped);
  if (schema.type === 'array') return fc.array(detailsOf(schema.item), { minLength: 1, maxLength: 2 });
  if (schema.type !== 'object') return { number: fc.nat(9999), boolean: fc.boolean() }[schema.type];
  const fields = Object.entries(schema.entries).map(([name, field]) => [name, detailsOf(field)]);
  return fc.record(Object.fromEntries(fields));
}

const everyFinding = fc.tuple(
  ...FINDING_IDS.map((id) => [id, definitionOf(id).details]).map(([id, schema]) =>
    fc.record({
      id: fc.constant(id),
      status: fc.constantFrom('fail', 'warn'),
      clients: fc.constant(['codex']),
      scope: fc.constantFrom('user', 'project', 'local', undefined),
      file: marked,
      details: detailsOf(schema),
    }),
  ),
);

test('with a marker in every string of every finding, none is in Markdown, and no login or account is anywhere', () => {
  const { mask } = makeView();
  const property = fc.property(everyFinding, marked, fc.constantFrom(...LANGUAGES), (findings, version, language) => {
    const view = { ...makeView({ mask, language }) };
    const environment = { cli: '0.1.0', node: '22.0.0', os: version, studio: `2.0.0-${version}` };
    const report = buildReport(view, { findings, environment, generatedAt: NOW });
    const plain = renderReport(view, report, { verbose: true }) + JSON.stringify(report);
    expect(plain).toMatch(/moonlit/);
    expect(plain).not.toMatch(new RegExp(`zebulon|hunter2|${ACCOUNT}`, 'i'));

    // Test that masking also covers findings from a newer release: add copies that have an unknown id and field.
    const later = report.findings.map((each) => ({
      ...each,
      id: 'later.id',
      details: { ...each.details, moonlit: 1 },
    }));
    const shared = openReport(view, JSON.stringify({ ...report, findings: [...report.findings, ...later] }), NOW, true);
    const markdown = renderMarkdown(view, shared, { verbose: true });
    expect(markdown).not.toMatch(new RegExp(`moonlit|月夜|${encodeURI('月')}|zebulon|hunter2|${ACCOUNT}`, 'i'));

    // Masking must not damage a finding: read back from the Markdown, each one has the same id and summary.
    const reopened = openReport(view, markdown, NOW, true).findings.slice(0, findings.length);
    expect(reopened.map(({ id }) => id)).toEqual(FINDING_IDS);
    expect(reopened.map(({ summary }) => summary)).toEqual(
      shared.findings.slice(0, findings.length).map(({ summary }) => summary),
    );
  });
  fc.assert(property, { seed: 11, numRuns: 60, endOnFailure: true });
});

const shown = (id, details) => publicFindings([{ id, status: 'fail', details, fixable: false }])[0].details;

test.each([
  ['network.proxy', { source: 'https_proxy', proxy: '127.0.0.1:7890', variable: 'NO_PROXY', noProxy: '::1,localhost' }],
  ['client.token-missing', { problem: 'unset', key: 'bearer_token_env_var', variable: 'NARRALEAF_MCP_TOKEN' }],
  ['client.address-wrong', { problem: 'scheme', found: 'https://localhost:1/sse', expected: 'http://127.0.0.1:1/mcp' }],
  [
    'client.entry-misplaced',
    { problem: 'key', key: 'mcp.servers.narraleaf', expectedKey: 'mcp', expectedFile: '~/.claude.json' },
  ],
  [
    'client.config-unreadable',
    { cause: 'encoding', encoding: 'CP932/GBK', backup: '~/.claude/backups/.claude.json.backup.17' },
  ],
  ['port.in-use', { port: 1, name: 'node.exe' }],
  ['plugin.stale-list', { plugin: 'narraleaf.gallery', tools: BUILT_IN.map(({ name }) => name) }],
  ['check.crashed', { check: 'claude-code', error: 'EACCES' }],
])('the known words of %s stay, for support to read', (id, details) => {
  expect(shown(id, details)).toEqual(details);
});

test.each(['Windows 11 x64 (Microsoft Windows 11 Home 24H2, build 26100, hypervisor)', 'macOS (Darwin 27.0.0) arm64'])(
  'the system %s keeps its name',
  (os) => {
    const environment = { cli: '0.1.0', node: '22.1.0', os, studio: '2.0.0-beta.1' };
    expect(publicEnvironment(environment)).toEqual(environment);
  },
);

test('a finding of a later release keeps its numbers and our own words', () => {
  expect(shown('later.id', { port: 1, reason: 'policy', name: 'garden', garden: true })).toEqual({
    port: 1,
    reason: 'policy',
    name: '<text>',
  });
});

test('a string with no kind does not compile, however deep it lies', () => {
  const root = path.join(import.meta.dirname, '../..');
  const home = makeHome();
  fs.cpSync(path.join(root, 'src'), home.at('src'), { recursive: true });
  fs.symlinkSync(path.join(root, 'node_modules'), home.at('node_modules'), 'junction');
  const fields = {
    declared: "v.optional(v.array(text('host')))",
    bare: 'v.string()',
    nested: 'v.optional(v.array(v.object({ a: v.string() })))',
    piped: 'v.pipe(v.string(), v.maxLength(9))',
    keyed: "v.record(v.string(), text('host'))",
  };
  const source = home.read('src/checks/crash.text.ts');
  const files = Object.entries(fields).map(([name, field]) =>
    home.write(`src/checks/${name}.ts`, source.replace("check: text('term'),", `$& added: ${field},`)),
  );
  const { compilerOptions } = JSON.parse(fs.readFileSync(path.join(root, 'tsconfig.json'), 'utf8'));
  home.write('tsconfig.json', { compilerOptions: { ...compilerOptions, types: [] }, files });
  const tsc = path.join(root, 'node_modules/typescript/bin/tsc');
  const { stdout } = spawnSync(process.execPath, [tsc], { cwd: home.dir, env: home.env, encoding: 'utf8' });
  expect([...new Set(stdout.match(/\w+(?=\.ts\(\d+,\d+\): error)/g))]).toEqual(['bare', 'keyed', 'nested', 'piped']);
});
