import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readConfig, readPlainJson } from '../../src/config-file/read.ts';
import { STRICT_JSON } from '../../src/model/syntax.ts';

const read = (text) => readPlainJson(Buffer.from(text));

describe.each([
  ['a small file', ''],
  ['a large file', ' '.repeat(1_000_000)],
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
});

test('too many levels under a key that is repeated are noticed in a small file, and by the full reading of a large one', () => {
  const text = `{"a":${'['.repeat(300)}${']'.repeat(300)},"a":1}`;
  expect(read(text)).toBeUndefined();
  expect(readConfig(Buffer.from(text + ' '.repeat(1_000_000)), STRICT_JSON).damage.cause).toBe('too-deep');
});

test('a shallow file with over a million brackets is left to the full reading, which takes it', () => {
  const text = JSON.stringify({ pasted: '['.repeat(1_000_000) });
  expect(read(text)).toBeUndefined();
  expect(readConfig(Buffer.from(text), STRICT_JSON).value.pasted).toHaveLength(1_000_000);
});
