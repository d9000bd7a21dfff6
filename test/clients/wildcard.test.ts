import { expect, test } from 'vitest';
import { matchesWildcard } from '../../src/clients/reading/wildcard.ts';

/** Returns every string of at most `length` characters that can be made from the characters in `signs`. */
const stringsOf = (signs, length) =>
  length === 0 ? [''] : ['', ...stringsOf(signs, length - 1).flatMap((rest) => signs.map((sign) => sign + rest))];

test.each([
  ['one character', '?', '.'],
  ['itself', undefined, '\\?'],
] as const)('every short pattern matches as its regex does, where ? stands for %s', (_, anyOne, inRegex) => {
  const texts = stringsOf(['a', 'b', '?'], 4);
  const wrong = stringsOf(['a', 'b', '*', '?'], 5).flatMap((pattern) => {
    const regex = new RegExp(`^${pattern.replaceAll('?', inRegex).replaceAll('*', '.*')}$`);
    return texts
      .filter((text) => matchesWildcard(pattern, text, anyOne) !== regex.test(text))
      .map((text) => [pattern, text]);
  });
  expect(wrong).toEqual([]);
});
