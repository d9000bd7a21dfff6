import { expect, test } from 'vitest';
import { withConfig } from '../clients/observed/rows.ts';
import { KEYS, runInTerminal } from '../support/pty.ts';
import { FORMS, holding } from '../support/scenario.ts';
import { makeBench } from './support/bench.ts';

test.each([
  ['opencode', 'a rule for Studio', {}, { tools: { 'narraleaf*': false } }],
  ['opencode', 'a rule for all tools', {}, { permission: { '*': 'deny', read: 'allow' } }],
  ['gemini', 'an empty includeTools', { includeTools: [] }, {}],
  ['gemini', 'tools.core', { trust: true }, { tools: { core: ['read_file'] } }],
  ['copilot', 'a list of tools that Studio lacks', { tools: ['status'] }, {}],
])('in %s a call fails because of %s, and comes back once the author has it lifted', async (client, _, keys, top) => {
  const bench = await makeBench();
  const entry = { ...FORMS[client].http(), timeout: 1_260_000, ...keys };
  const place = bench.layOut(withConfig(client, { ...holding(client, entry), ...top }));
  expect(await bench.turn(client, { ...place, tool: 'build' })).toMatchObject({ offered: [], calls: [] });

  const terminal = runInTerminal(bench.home, ['doctor', '--fix', '--client', client], place);
  await terminal.waitFor(/Lift it for Studio\?[^]*No/);
  terminal.send(KEYS.up, KEYS.enter);
  await terminal.waitFor(/Make these changes\?[^]*No/);
  terminal.send(KEYS.enter);
  expect({ exit: await terminal.exit, text: terminal.text() }).toMatchObject({ exit: 0 });

  expect((await bench.turn(client, { ...place, tool: 'build' })).result).toContain('build is done.');
});
