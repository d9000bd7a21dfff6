import { expect, test } from 'vitest';
import { makeHome } from '../../support/home.ts';

const messageOf = async (line) => {
  const { exit, json } = await makeHome().run([...line.split(' '), '--json']);
  expect(exit).toBe(2);
  return json.error.message.split('\n')[0];
};

test.for([
  ['setup claude-code --nmae x', '--nmae'],
  ['setup --nmae x claude-code', '--nmae'],
  ['setup -y --scope user -n x', '-n'],
  ['setup --studio -odd --nmae=secret x', '--nmae'],
  ['doctor --client codex --nmae x', '--nmae'],
  ['doctor --nmae x --client codex', '--nmae'],
  ['folder a --nmae x', '--nmae'],
  ['folder --nmae x a', '--nmae'],
  ['explain paused --nmae x', '--nmae'],
  ['explain --nmae x paused', '--nmae'],
])('%s names %s', async ([line, flag]) => {
  const message = await messageOf(line);
  expect(message).toContain(flag);
  expect(message).not.toMatch(/choices|secret/);
});

test('a wrong value beside known flags is still the one that is named', async () => {
  expect(await messageOf('setup -y --lang=en --studio -odd x')).toContain('"x" is not one of the choices');
});
