import { expect, test } from 'vitest';
import { mayReachGit } from '../../src/checks/evidence.ts';

test('a token may be written only to a file that was seen to be out of git’s reach', () => {
  const kinds = ['tracked', 'would-track', 'linked', 'unknown', 'ignored', 'outside'];
  const exposure = new Map(kinds.map((kind) => [kind, kind]));
  const safe = [...kinds, 'never looked at'].filter((file) => !mayReachGit({ exposure }, file));
  expect(safe).toEqual(['ignored', 'outside']);
});
