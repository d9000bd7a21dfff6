import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { parseTOML } from 'toml-eslint-parser';
import { describe, expect, it } from 'vitest';
import { mendConfig } from '../../src/config-file/mend.ts';
import { readConfig } from '../../src/config-file/read.ts';
import { isObject } from '../../src/model/json.ts';
import { JSONC, STRICT_JSON, TOML } from '../../src/model/syntax.ts';
import { documents, entries, RUNS } from './documents.ts';
import { SYNTAXES, utf16le } from './samples.ts';

const SCRAPS = [
  ...Array.from('{}[],:="\'\\/*#.\n\r\t\0 0e-“”‘，：｛　\u200B\uFEFF'),
  '',
  '```\n',
  '"""',
  '{}',
  '"a":',
  'C:\\',
  '[a]\n',
];

/** Generates damaged config files: at one to three random places, an item of `SCRAPS` replaces up to two characters. */
function mangled(format) {
  const cuts = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom(...SCRAPS)), { minLength: 1, maxLength: 3 });
  const plain = entries.map((value) => ({ text: JSON.stringify(value, null, 1) }));
  const originals = format === 'json' ? fc.oneof(documents(format, true), plain) : documents(format, true);
  return fc.tuple(originals, cuts).map(([{ text }, changes]) =>
    changes.reduce((result, [place, length, scrap]) => {
      const at = place % (result.length + 1);
      return result.slice(0, at) + scrap + result.slice(at + length);
    }, text),
  );
}

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

describe.each(Object.entries(SYNTAXES))('a mangled %s file', (_, syntax) => {
  const inputs = fc.oneof(
    { weight: 6, arbitrary: mangled(syntax.format).map((text) => Buffer.from(text)) },
    fc.array(fc.constantFrom(...SCRAPS), { maxLength: 12 }).map((scraps) => Buffer.from(scraps.join(''))),
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  );

  // A config with a repairable typo (a full-width `=` or `:`). It ensures that the fuzzer tests at least one repair.
  const slip = Buffer.from(syntax.format === 'toml' ? 'a ＝ "b1"\n' : '{"a"： "b1"}');

  it('is read or refused, and is mended only into a file that can be read', () => {
    let checked = 0;
    const property = fc.property(inputs, (bytes) => {
      const read = readConfig(bytes, syntax);
      const mended = mendConfig(bytes, syntax);
      if (!mended) return;
      expect(read.ok).toBe(false);
      expect(read.damage.cause).not.toBe('truncated');
      expect(readConfig(mended.bytes, syntax).ok).toBe(true);
      expect(mended.mends.map(({ from = '', to = '' }) => from + to).join('')).not.toMatch(/[\p{L}\p{N}]/u);
      checked += 1;
    });
    fc.assert(property, { ...RUNS, examples: [[slip]] });
    expect(checked).toBeGreaterThan(0);
  });

  it('loses no letter or digit to a mend that does not say so', () => {
    const words = (bytes) => bytes.toString().replaceAll(/[^\p{L}\p{N}]/gu, '');
    const lossy = ['comment', 'encoding', 'fence', 'concatenated', 'fragment', 'duplicate-key'];
    let checked = 0;
    const property = fc.property(inputs, (bytes) => {
      const mended = mendConfig(bytes, syntax);
      if (!mended || mended.mends.some(({ cause }) => lossy.includes(cause))) return;
      expect(words(mended.bytes)).toBe(words(bytes));
      checked += 1;
    });
    fc.assert(property, { ...RUNS, examples: [[slip]] });
    expect(checked).toBeGreaterThan(0);
  });
});

describe('the verdict on a mangled file', () => {
  const agrees = (syntax, accepts) =>
    fc.property(mangled(syntax.format), (text) => {
      const bytes = Buffer.from(text);
      return readConfig(bytes, syntax).ok === accepts(bytes.toString().replace(syntax.bom ? /^\uFEFF/ : '', ''));
    });

  it('is that of JSON.parse for strict JSON', () => {
    const accepts = (text) => isObject(attempt(() => JSON.parse(text)));
    expect(fc.check(agrees(STRICT_JSON, accepts), RUNS).counterexample).toBeNull();
  });

  it('is that of jsonc-parser for JSONC', () => {
    const accepts = (text) => {
      const errors = [];
      const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
      return errors.length === 0 && (value === undefined || isObject(value));
    };
    expect(fc.check(agrees(JSONC, accepts), RUNS).counterexample).toBeNull();
  });

  it('is that of the parser alone for TOML, but for a lone carriage return', () => {
    const property = fc.property(mangled('toml'), (text) => {
      const bytes = Buffer.from(text);
      const { ok, damage } = readConfig(bytes, TOML);
      fc.pre(damage?.cause !== 'line-end');
      return ok === (attempt(() => parseTOML(bytes.toString().replace(/^\uFEFF/, ''))) !== undefined);
    });
    expect(fc.check(property, RUNS).counterexample).toBeNull();
  });
});

describe('a mend of slips made at random', () => {
  const SLIPS = {
    ':': ['：', ':\u3000'],
    ',': ['，', ' ', ',,', ', // why\n'],
    '{': ['｛', '{\u200B'],
    '}': ['｝'],
    '[': ['［'],
  };

  it('gives back the value that was meant', () => {
    const choices = fc.array(fc.nat(11), { minLength: 20, maxLength: 20 });
    const property = fc.property(entries, choices, fc.boolean(), (value, numbers, isWide) => {
      let turn = 0;
      const slipped = JSON.stringify(value).replaceAll(/"(?:[^"\\]|\\.)*"|[:,{}[](?=(.?))/g, (token, next) => {
        const choice = numbers[turn++ % numbers.length];
        if (token.startsWith('"'))
          return choice < 3 && !/["“”]/.test(token.slice(1, -1)) ? `“${token.slice(1, -1)}”` : token;
        return (token !== ',' || next === '"' ? SLIPS[token][choice] : undefined) ?? token;
      });
      const text = `\uFEFF${slipped}`;
      const { bytes } = mendConfig(isWide ? utf16le(text) : Buffer.from(text), STRICT_JSON);
      expect(JSON.stringify(JSON.parse(bytes.toString()))).toBe(JSON.stringify(value));
    });
    fc.assert(property, RUNS);
  });

  it('gives back any Windows path that was pasted unescaped', () => {
    const folder = fc.constantFrom(
      'tools',
      'new',
      'run',
      'bin',
      'files',
      'u1234',
      'x41',
      'etc',
      '作者',
      'Program Files',
      "O'Neil",
    );
    const property = fc.property(fc.array(folder), fc.constantFrom('', '\\'), (folders, end) => {
      const path = ['C:', ...folders, 'Studio'].join('\\') + end;
      const mendedValue = (text, syntax) => readConfig(mendConfig(Buffer.from(text), syntax).bytes, syntax).value;
      expect(mendedValue(`{"a":"${path}","b":"\\t"}`, STRICT_JSON)).toEqual({ a: path, b: '\t' });
      expect(mendedValue(`a = "${path}"\nb = "\\t"`, TOML)).toEqual({ a: path, b: '\t' });
    });
    fc.assert(property, RUNS);
  });
});
