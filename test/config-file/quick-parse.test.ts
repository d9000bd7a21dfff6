import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readConfig, readPlainJson } from '../../src/config-file/read.ts';
import { STRICT_JSON } from '../../src/model/syntax.ts';

const read = (text) => readPlainJson(Buffer.from(text));

test('it gives what the full reading gives, for whole files and for files that are cut off', () => {
  const file = fc.tuple(fc.dictionary(fc.string(), fc.jsonValue()), fc.constantFrom(0, 2), fc.option(fc.nat(80)));
  fc.assert(
    fc.property(file, ([value, indent, cut]) => {
      const text = JSON.stringify(value, null, indent).slice(0, cut ?? undefined);
      expect(read(text)).toEqual(readConfig(Buffer.from(text), STRICT_JSON).value);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['lists', (levels) => `{"a":${'['.repeat(levels - 1)}${']'.repeat(levels - 1)}}`],
  ['objects', (levels) => `${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`],
  [
    'lists behind closing brackets in strings',
    (levels) => `{"a":${'["]",'.repeat(levels - 1)}1${']'.repeat(levels - 1)}}`,
  ],
])('it takes 200 levels of %s, and leaves 201 to the full reading', (_, nested) => {
  expect(read(nested(200))).toEqual(JSON.parse(nested(200)));
  expect(read(nested(201))).toBeUndefined();
  expect(readConfig(Buffer.from(nested(201)), STRICT_JSON).damage.cause).toBe('too-deep');
});

test('a shallow file with over a million brackets is left to the full reading, which takes it', () => {
  const text = JSON.stringify({ pasted: '['.repeat(1_000_000) });
  expect(read(text)).toBeUndefined();
  expect(readConfig(Buffer.from(text), STRICT_JSON).value.pasted).toHaveLength(1_000_000);
});
