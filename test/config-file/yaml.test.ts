import { describe, expect, it } from 'vitest';
import { emptyDraft, withEdits } from '../../src/changes/draft.ts';
import { changeValues, setValue } from '../../src/config-file/edit.ts';
import { syntaxByName } from '../../src/config-file/formats.ts';
import { mendConfig } from '../../src/config-file/mend.ts';
import { readConfig } from '../../src/config-file/read.ts';
import { LIMITS } from '../../src/model/damage.ts';
import { YAML } from '../../src/model/syntax.ts';

const PATH = ['extensions', 'narraleaf'];
const read = (text) => readConfig(Buffer.from(text), YAML);
const set = (text, value, path = PATH) => setValue(Buffer.from(text), YAML, path, value).toString();
const remove = (text, path = PATH) => changeValues(Buffer.from(text), YAML, [{ path }]).toString();

describe('reading YAML', () => {
  it.each(['config.yaml', 'config.yml'])('takes %s for YAML', (name) => {
    expect(syntaxByName(name)).toBe(YAML);
  });

  it.each([
    ['nothing but a comment', '# later\n', {}],
    ['words that only YAML 1.1 takes for booleans', 'a: no\non: 1\n', { a: 'no', on: 1 }],
    ['lone carriage returns', 'a:\r  b: 1\r', { a: { b: 1 } }],
    ['a number that JSON lacks, and a tag', 'a: .inf\nb: !secret x\n', { a: '.inf', b: 'x' }],
    [
      'merges, of which the first wins',
      'a: &a {x: 1, y: 1}\nb: &b {x: 2, z: 2}\nc:\n  y: 3\n  <<: [*a, *b]\n',
      { a: { x: 1, y: 1 }, b: { x: 2, z: 2 }, c: { x: 1, y: 3, z: 2 } },
    ],
  ])('understands %s', (_, text, value) => {
    expect(read(text)).toEqual({ ok: true, value });
  });

  it.each([
    ['indentation', 2, 'a:\n\tb: 1\n'],
    ['indentation', 3, 'a:\n    b: 1\n  c: 2\n'],
    ['fence', 1, '```yaml\na: 1\n```\n'],
    ['invisible', 2, 'a: 1\nb:\u00A02\nc: 3\n'],
    ['typographic', 2, 'a: 1\nb：2\nc: 3\n'],
    ['backslash', 1, 'cmd: "C:\\Users\\aki"\n'],
    ['duplicate-key', 3, 'a: 1\nb: 2\n"a": 3\n'],
    ['several-documents', 2, 'a: 1\n---\nb: 2\n'],
    ['truncated', 1, 'a: "Bearer'],
    ['wrong-format', 1, '- a\n'],
    ['syntax', 1, 'a: *nowhere\n'],
    ['syntax', 2, 'a: &self\n  b: *self\n'],
  ])('names the cause %s on line %i', (cause, line, text) => {
    expect(read(text).damage).toMatchObject({ cause, line });
  });

  it('converts a file from UTF-16, and mends nothing else', () => {
    const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
    expect(mendConfig(utf16('作者: 1\r\n'), YAML).bytes.toString()).toBe('作者: 1\r\n');
    expect(mendConfig(utf16('a:\n\tb: 1\n'), YAML)).toBeUndefined();
  });
});

describe("YAML's limits", () => {
  const chain = (count, item) =>
    ['a0: &a0 x', ...Array.from({ length: count }, (_, n) => `a${n + 1}: &a${n + 1} [${item(`*a${n}`)}]`)].join('\n');
  const brackets = (depth) => `a: ${'['.repeat(depth - 1)}1${']'.repeat(depth - 1)}`;

  it('reads a file at each of them', () => {
    expect(read(`a: ${'x'.repeat(LIMITS.yamlLength - 3)}`).value.a).toHaveLength(LIMITS.yamlLength - 3);
    expect(read(brackets(LIMITS.depth)).value.a.flat(Infinity)).toEqual([1]);
  });

  it.each([
    ['yaml-limit', 'a long text', `a: ${'x'.repeat(LIMITS.yamlLength)}`],
    ['yaml-limit', 'aliases that multiply', chain(30, (alias) => Array(9).fill(alias).join())],
    ['yaml-limit', 'many aliases of one long text', `a: &a ${'x'.repeat(50_000)}\nb: [${'*a,'.repeat(30)}]`],
    ['too-deep', 'one level too many', brackets(LIMITS.depth + 1)],
    ['too-deep', 'a run of brackets', '['.repeat(150_000)],
    ['too-deep', 'a run of dashes', `a:\n${'- '.repeat(50_000)}`],
    ['too-deep', 'aliases that nest', chain(300, (alias) => alias)],
  ])('gives %s for %s', (cause, _, text) => {
    expect(read(text).damage.cause).toBe(cause);
  });
});

describe('editing YAML', () => {
  const entry = { uri: 'http://127.0.0.1:1/mcp', headers: { Authorization: 'Bearer a-b_c' } };
  const block = (indent) =>
    ['narraleaf:', 'uri: http://127.0.0.1:1/mcp', 'headers:', 'Authorization: Bearer a-b_c']
      .map((line, index) => `${indent.repeat([1, 2, 2, 3][index])}${line}\n`)
      .join('');

  it.each([
    ['an empty file', '', `extensions:\n${block('  ')}`],
    ['a key that holds nothing', 'extensions: # none\nb: 1\n', `extensions: # none\n${block('  ')}b: 1\n`],
    ['an empty list', 'extensions: []\n', `extensions:\n${block('  ')}`],
    [
      "a neighbour's trailing comment, in the file's indentation",
      'extensions:\n    a:\n        b: 1\n        # c: 2\n# model\nm: 1\n',
      `extensions:\n    a:\n        b: 1\n        # c: 2\n${block('    ')}# model\nm: 1\n`,
    ],
    [
      'a text that keeps its blank lines',
      'extensions:\n  a: |+\n    x\n\nm: 1\n',
      `extensions:\n  a: |+\n    x\n\n${block('  ')}m: 1\n`,
    ],
    [
      'braces',
      'extensions: {}\n',
      'extensions: { narraleaf: { uri: "http://127.0.0.1:1/mcp", headers: { Authorization: Bearer a-b_c } } }\n',
    ],
    ['an anchor that nothing uses', 'extensions: &e\n  a: 1\n', `extensions: &e\n  a: 1\n${block('  ')}`],
  ])('adds an entry to %s', (_, before, after) => {
    expect(set(before, entry)).toBe(after);
  });

  it.each([
    ['null', 'a: 1'],
    ['~\r\n', 'a: 1\r\n'],
    ['# mine\n  Null \n# end\n', '# mine\na: 1\n# end\n'],
    ['NULL # later\n', '# later\na: 1\n'],
    ['--- null\n...\n', '---\na: 1\n...\n'],
    ['\uFEFF---\nnull\n', '\uFEFF---\na: 1\n'],
  ])('takes %j for an empty file', (before, after) => {
    expect(set(before, 1, ['a'])).toBe(after);
  });

  describe.each(['|', '>', '|+', '>+', '|2', '| # note'])('with a block scalar %s and no final newline', (header) => {
    const prompt = (margin) => `${margin}p: ${header}\n${margin}  text`;

    it('reads the value without a newline', () => {
      expect(read(prompt('')).value).toEqual({ p: 'text' });
      expect(read(`${prompt('')}\n`).value).toEqual({ p: 'text\n' });
    });

    it.each([
      ['the only member', ['k'], prompt(''), `k: 1\n${prompt('')}`],
      ['the last member', ['k'], `a: 1\n# on p\n${prompt('')}`, `a: 1\nk: 1\n# on p\n${prompt('')}`],
      ['a neighbour', ['e', 'k'], `e:\n  o:\n${prompt('    ')}`, `e:\n  k: 1\n  o:\n${prompt('    ')}`],
      ['a list item', ['k'], `l:\n- ${header}\n  text`, `k: 1\nl:\n- ${header}\n  text`],
    ])('adds a member above it when it ends %s, and takes that out again', (_, path, before, after) => {
      for (const newline of ['\n', '\r\n']) {
        const saved = (text) => text.replaceAll('\n', newline);
        expect(set(saved(before), 1, path)).toBe(saved(after));
        expect(remove(saved(after), path)).toBe(saved(before));
      }
    });

    it.each(['\n', '\n\n'])('keeps its %j when the last line, below it, is removed', (breaks) => {
      expect(read(remove(`${prompt('')}${breaks}k: 1`, ['k'])).value).toEqual(read(prompt('') + breaks).value);
    });

    it('refuses to append to a list that it ends', () => {
      expect(() => set(`l:\n- ${header}\n  text`, ['text', 'more'], ['l'])).toThrow('would not hold what was meant');
    });
  });

  it.each(['no', 'Null', '1e3', '', 'a: b', 'a #b', '--flag', 'C:\\作者\\a b.exe', 'a\u0085b', '*a'])(
    'puts %j in quotes',
    (text) => {
      expect(set('', text, ['a'])).toMatch(/^a: "[^\u0085]*"\n$/);
      expect(read(set('', text, ['a'])).value).toEqual({ a: text });
    },
  );

  it('keeps the kind of quotes of a value, and the comment beside it', () => {
    expect(["a: 'x' # c", 'a: "x" # c', 'a: x # c'].map((text) => set(text, 'z', ['a']))).toEqual([
      "a: 'z' # c",
      'a: "z" # c',
      'a: z # c',
    ]);
  });

  it('leaves braces where the last member was, so that the key does not come to hold null', () => {
    expect(remove(`extensions: # mine\n${block('  ')}m: 1\n`)).toBe('extensions: {} # mine\nm: 1\n');
  });

  it('drops and adds the items of a list one by one', () => {
    expect(set("a:\n- one # 1\n- two\n- 'three'\nb: 1\n", ['one', 'three', 'four'], ['a'])).toBe(
      "a:\n- one # 1\n- 'three'\n- four\nb: 1\n",
    );
    expect(set('a:\n  - one\n  - two', ['three'], ['a'])).toBe('a:\n  - three');
  });

  it('replaces an alias that is the whole value, which leaves its anchor alone', () => {
    expect(set('a: &t old\nb: *t\n', 'new', ['b'])).toBe('a: &t old\nb: new\n');
  });

  it.each([
    ['anchor', 'extensions: &all\n  a: 1\ncopy: *all\n'],
    ['anchor', 'extensions:\n  narraleaf:\n    uri: &uri old\ncopy: *uri\n'],
    ['alias', 'base: &base {uri: old}\nextensions:\n  narraleaf: *base\n'],
    ['merge-key', 'base: &base {uri: old}\nextensions:\n  narraleaf:\n    <<: *base\n'],
  ])('refuses with the cause %s to change a value that two places share', (sharing, text) => {
    const files = {
      read: () => ({ kind: 'file', bytes: Buffer.from(text) }),
      info: () => undefined,
      realPath: (file) => file,
    };
    const target = { file: '/config.yaml', syntax: YAML, owner: 'goose', scope: 'user' };
    const edit = { kind: 'set', target, path: PATH, value: entry };
    expect(withEdits(emptyDraft({ platform: 'linux', cwd: '/', files }), [edit])).toEqual({
      ok: false,
      file: '/config.yaml',
      cause: 'not-editable',
      sharing,
    });
  });
});
