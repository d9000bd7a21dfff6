import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explanations } from '../../src/explain/explanations.ts';
import { labels, settingsPath } from '../../src/messages/studio/labels.ts';
import { LANGUAGES } from '../../src/model/language.ts';
import { reclaimCommands } from '../../src/platform/windows/admin-commands.ts';
import { widthOf, wrap } from '../../src/report/terminal/wrap.ts';
import { configure, homeWithStudio, httpEntry, OLD_TOKEN } from '../support/clients.ts';
import { runInTerminal } from '../support/pty.ts';

const PROGRAMS = [
  ['narraleaf', ''],
  ['node bin/run.js', ' --user-data-dir ~/小説/設定'],
  ['npx narraleaf-doctor', " --user-data-dir ~/'my novels/profile'"],
  ['.\\診断.exe', ''],
  [String.raw`& "$HOME\My Tools\narraleaf.exe"`, String.raw` --user-data-dir 'D:\小説 1\profile'`],
];
const withoutSpace = (text) => text.replaceAll(/\s/g, '');

test('English breaks at spaces, and hangs under the start of the text', () => {
  expect(wrap('  ✖ The token is not the current one  [client.token-stale]', 27)).toBe(
    '  ✖ The token is not the\n    current one\n    [client.token-stale]',
  );
  expect(wrap('  --copy    Copy the report for support', 30)).toBe(
    '  --copy    Copy the report\n            for support',
  );
});

test('Japanese and Chinese count two columns a character, and no line starts with closing punctuation', () => {
  expect(wrap('あいうえお。かきくけこ、「さしす」', 11)).toBe('あいうえ\nお。かきく\nけこ、\n「さしす」');
  expect(wrap('请重启应用，使修改生效。', 11)).toBe('请重启应\n用，使修改\n生效。');
});

/** `wrap` pads a long command with spaces so that the terminal's edge splits no word. This removes the padding. */
const withoutPadding = (text) => text.replaceAll(/(?<=\S) {2,}/g, ' ');

test.each(LANGUAGES)('no command in any explanation is broken, however the program is spelled: %s', (language) => {
  for (const [program, more] of PROGRAMS) {
    const commands = new Set();
    const cli = (args) => commands.add(`${program} ${args}${more}`) && `${program} ${args}${more}`;
    const texts = Object.values(explanations(language, cli)).flatMap(({ meaning, action }) => [meaning, action]);
    const count = (text, command) => text.split(command).length - 1;
    const all = texts.join('\n');
    for (const columns of [12, 80]) {
      const wrapped = withoutPadding(wrap(all, columns));
      expect([...commands].filter((command) => count(wrapped, command) !== count(all, command))).toEqual([]);
    }
  }
});

test.each(LANGUAGES)('every explanation fits 80 columns: %s', (language) => {
  const texts = Object.values(explanations(language, (args) => `narraleaf ${args}`));
  const lines = texts.flatMap(({ meaning, action }) => wrap(`${meaning}\n${action}`, 80).split('\n'));
  expect(lines.filter((line) => widthOf(line) >= 80)).toEqual([]);
});

test.each([
  ...reclaimCommands(47219),
  'claude mcp remove narraleaf -s local',
  'narraleaf setup codex cursor --transport stdio',
  'narraleaf doctor --markdown > report.md',
  '~/Library/Application Support/Claude/claude_desktop_config.json',
  String.raw`C:\Program Files (x86)\NarraLeaf Studio\NarraLeaf Studio.exe`,
  '~/小説/第一章/.mcp.json',
  'http://127.0.0.1:47219/mcp',
  '[client.port-mismatch]',
])('%s stays on one line', (whole) => {
  expect(withoutPadding(wrap(`まず ${whole} を確かめます`, 10)).split('\n')).toContain(whole);
});

test.each(LANGUAGES)('each of Studio’s labels stays whole, wherever in a line it falls: %s', (language) => {
  for (const [row, label] of Object.entries(labels[language])) {
    const way = settingsPath(language, row);
    for (let before = 0; before < 40; before++) {
      for (const step of [way, `「${way}」を`, `“${way}”，`]) {
        const wrapped = wrap(`    → ${'あ'.repeat(before)} ${step} ${'ん'.repeat(40)}`, 80);
        expect(wrapped).toContain(label);
        expect(wrapped).toContain(labels[language].agentAccess);
        expect(wrapped.split('\n').filter((line) => widthOf(line) >= 80)).toEqual([]);
      }
    }
  }
});

test('a quotation stays whole, and it or a label is broken only when no line could hold it', () => {
  expect(wrap('メニューで「もう一度確認する」を選ぶ', 23)).toBe('メニューで\n「もう一度確認する」を\n選ぶ');
  expect(wrap('请选择“再检查一次”', 17)).toBe('请选择\n“再检查一次”');
  expect(wrap('次に「スキルをインストール」', 17)).toBe('次に「スキルをイ\nンストール」');
});

test('a command that starts with a slash or a dot can start a line', () => {
  expect(wrap('調べるには：/opt/narraleaf doctor', 24)).toBe('調べるには：\n/opt/narraleaf doctor');
  expect(wrap('Then run ./narraleaf doctor', 20)).toBe('Then run\n./narraleaf doctor');
});

test('wrapping changes nothing but white space, with colours or without', () => {
  const piece = fc.constantFrom(
    ...Array.from('a b/-"\'`.あ、。「😀'),
    '  ',
    'narraleaf setup',
    '\x1b[31mred\x1b[39m',
    '\n',
  );
  const text = fc.array(piece, { maxLength: 80, size: 'max' }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(text, fc.integer({ min: 1, max: 60 }), (given, columns) => {
      const wrapped = wrap(given, columns);
      expect(withoutSpace(wrapped)).toBe(withoutSpace(given));
      expect(wrapped.isWellFormed()).toBe(true);
      const plain = wrap(stripVTControlCharacters(given), columns);
      expect(stripVTControlCharacters(wrapped).replaceAll(/ +$/gm, '')).toBe(plain.replaceAll(/ +$/gm, ''));
    }),
    { seed: 16, numRuns: 300 },
  );
});

test('a report is wrapped in a terminal, but not in a pipe, as JSON or as Markdown', async () => {
  const { home, studio } = await homeWithStudio();
  configure(home, 'cursor', httpEntry('cursor', { ...studio, token: OLD_TOKEN }));
  const shown = async (...flags) => {
    const terminal = runInTerminal(home, ['doctor', '--lang', 'ja', ...flags], { columns: 50 });
    await terminal.exit;
    return terminal.text();
  };
  const [text, json, markdown, piped] = await Promise.all([
    shown(),
    shown('--json'),
    shown('--markdown'),
    home.run(['doctor', '--lang', 'ja']),
  ]);
  const line = piped.stdout.split('\n').find((each) => each.includes('[client.token-stale]'));
  expect(widthOf(line)).toBeGreaterThan(50);
  expect(
    text.split(/[\r\n]/).filter((each) => widthOf(each) >= 50 && !/ setup +cursor| doctor +--/.test(each)),
  ).toEqual([]);
  expect(withoutSpace(text)).toContain(withoutSpace(line));
  expect(markdown).toContain(line);
  expect(JSON.parse(json.slice(json.indexOf('{'))).status).toBe('fail');
});

test.each([60, 66, 72, 80])(
  'a command wider than %i columns stays one line, and folds only between words',
  (columns) => {
    const command = 'node "/opt/my tools/narraleaf/bin/run.js" doctor --fix --client claude-desktop --transport relay';
    const line = wrap(`    Run ${command}`, columns).split('\n').at(-1);
    const rows = line.match(new RegExp(`.{1,${columns}}`, 'g'));
    expect(rows).toHaveLength(2);
    expect(rows.join(' ').trim().replaceAll(/ +/g, ' ')).toBe(command);
    expect(line).toContain('"/opt/my tools/narraleaf/bin/run.js"');
  },
);
