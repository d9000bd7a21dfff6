import { expect, test } from 'vitest';
import { parseSince } from '../../src/model/since.ts';

const NOW = new Date('2026-12-01T09:15:00Z');

test.each([
  ['30m', '2026-12-01T08:45:00Z'],
  ['2H', '2026-12-01T07:15:00Z'],
  ['７ｄ', '2026-11-24T09:15:00Z'],
  ['1h30m', '2026-12-01T07:45:00Z'],
  ['1.5 hours ago', '2026-12-01T07:45:00Z'],
  ['3日前', '2026-11-28T09:15:00Z'],
  ['2小时', '2026-12-01T07:15:00Z'],
  ['2026-11-21T09:15:02.123Z', '2026-11-21T09:15:02.123Z'],
  ['2026-11-21 09:15 UTC', '2026-11-21T09:15:00Z'],
  ['2026-11-21T09:15+0900', '2026-11-21T00:15:00Z'],
])('"%s" means %s', (typed, time) => {
  expect(parseSince(typed, NOW)).toEqual(new Date(time));
});

test.each(['2026-11-02', '2026/11/2', '2026年11月2日'])('"%s" is that day\'s local midnight', (typed) => {
  expect(parseSince(typed, NOW)).toEqual(new Date(2026, 10, 2));
});

test.each([
  '',
  '30',
  'h',
  '-2h',
  '2 months',
  '2h!',
  '01/02/2026',
  '2026-02-30',
  '2026-13-01',
  '2026-11-21 25:00',
  '9'.repeat(30) + 'd',
])('"%s" is refused, not guessed', (typed) => {
  expect(parseSince(typed, NOW)).toBeUndefined();
});
