import { expect, test } from 'vitest';
import { nearest } from '../../src/model/nearest.ts';

const WORDS = ['doctor', 'setup', 'log', 'port', 'claude-code', 'claude-desktop', 'codex', 'writes_disabled'];

test.each([
  ['docter', 'doctor'],
  ['dcotor', 'doctor'],
  ['steup', 'setup'],
  ['logs', 'log'],
  ['ＤＯＣＴＯＲ', 'doctor'],
  ['Claude Code', 'claude-code'],
  ['claude', 'claude-code'],
  ['claudedesktp', 'claude-desktop'],
  ['write-disabled', 'writes_disabled'],
])('%s is taken for %s', (typed, meant) => {
  expect(nearest(typed, WORDS)).toBe(meant);
});

test.each(['', 'x', 'lo', 'banana', 'x'.repeat(100_000)])(
  'a word that resembles none gets no suggestion (%#)',
  (typed) => {
    expect(nearest(typed, WORDS)).toBeUndefined();
  },
);
