import { expect, test } from 'vitest';
import { mayApply } from '../../src/workflows/changing/consent.ts';
import { contextIn } from '../support/changes.ts';
import { ACCOUNT, makeHome } from '../support/home.ts';

const ASK = { yes: false, dryRun: false };

test('each question is put once in a run, and a fix that needs none is not asked about', async () => {
  const home = makeHome();
  const context = contextIn(home, { answers: [true, false] });
  const consents = [
    { kind: 'shared-file', file: home.at('novel/.mcp.json') },
    { kind: 'inline-token', client: 'codex', source: 'NARRALEAF_TOKEN' },
  ];
  const given = [];
  for (const consent of [undefined, ...consents, ...consents]) given.push(await mayApply(context, consent, ASK));

  expect(given).toEqual([true, true, false, true, false]);
  expect(context.output()).toMatch(/^~.novel.\.mcp\.json .*\nCodex .*NARRALEAF_TOKEN.*$/);
  expect(context.output()).not.toContain(ACCOUNT);
});

test.for([
  ['--yes', { yes: true, dryRun: false }, [true]],
  ['a run without a terminal', ASK, undefined],
])('%s skips the fix and says so once', async ([, options, answers]) => {
  const context = contextIn(makeHome(), { answers });
  const ask = () => mayApply(context, { kind: 'inline-token', client: 'cursor', source: 'NL_TOKEN' }, options);
  expect([await ask(), await ask()]).toEqual([false, false]);
  expect(context.output().match(/Left Cursor taking/g)).toHaveLength(1);
});
