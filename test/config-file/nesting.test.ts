import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { endOfBrackets } from '../../src/config-file/json/outline.ts';
import { readConfig, readPlainJson } from '../../src/config-file/read.ts';
import { STRICT_JSON } from '../../src/model/syntax.ts';

const read = (text) => readPlainJson(Buffer.from(text));
const PADDING = ' '.repeat(100_000);

describe.each([
  ['a small file', ''],
  ['a large file', PADDING],
])('in %s', (_, padding) => {
  test('it gives the value of a whole text, and nothing for one that is cut off', () => {
    fc.assert(
      fc.property(fc.dictionary(fc.string(), fc.jsonValue()), fc.constantFrom(0, 2), fc.nat(), (value, indent, cut) => {
        const text = JSON.stringify(value, null, indent);
        expect(read(text + padding)).toEqual(JSON.parse(text));
        expect(read(text.slice(0, cut % text.length) + padding)).toBeUndefined();
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  test.each([
    ['lists', (levels) => `{"a":${'['.repeat(levels - 1)}${']'.repeat(levels - 1)}}`],
    ['objects', (levels) => `${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`],
    ['lists with brackets in strings', (levels) => `{"a":${'["]",'.repeat(levels - 1)}1${']'.repeat(levels - 1)}}`],
  ])('it takes 200 levels of %s, and leaves 201 to the full reading', (_, nested) => {
    expect(read(nested(200) + padding)).toEqual(JSON.parse(nested(200)));
    expect(read(nested(201) + padding)).toBeUndefined();
    expect(readConfig(Buffer.from(nested(201) + padding), STRICT_JSON).damage.cause).toBe('too-deep');
  });

  test('too many levels are noticed under a key that is repeated', () => {
    const text = `{"a":${'['.repeat(300)}${']'.repeat(300)},"a":1}${padding}`;
    expect(read(text)).toBeUndefined();
    expect(readConfig(Buffer.from(text), STRICT_JSON).damage.cause).toBe('too-deep');
  });
});

describe('the end of a bracket in a large text', () => {
  test('is where it is in a small one, however damaged the text', () => {
    const piece = fc.constantFrom(...'[]{}"\\/*\n,a章'.split(''), '"]"', '"\\""', '[[[[[', ']]]]]', '/*]*/', '//]\n');
    fc.assert(
      fc.property(fc.constantFrom(1, 195, 198), fc.array(piece, { maxLength: 30, size: 'max' }), (levels, pieces) => {
        const text = '['.repeat(levels) + pieces.join('') + ']'.repeat(levels + 5);
        expect(endOfBrackets(text + PADDING, 0)).toBe(endOfBrackets(text, 0));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test.each(['"]\\"]"', '"\\\\"', '[{"]":[]}]', '/*]*/', '//]\n'])(
    'is found when %j lies at an offset of 64 KiB',
    (part) => {
      for (let before = 65_536 - part.length - 1; before <= 65_537; before++) {
        const text = `[${' '.repeat(before)}${part}]`;
        expect(endOfBrackets(`${text}]${PADDING}`, 0)).toBe(text.length);
      }
    },
  );

  test('is found after a very long string', () => {
    const text = JSON.stringify({ pasted: '["\\'.repeat(100_000) });
    expect(endOfBrackets(text, 0)).toBe(text.length);
  });
});
