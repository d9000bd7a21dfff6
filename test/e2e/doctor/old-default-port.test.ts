import { expect, test } from 'vitest';
import { connectClients } from '../../support/changes.ts';
import { makeHome } from '../../support/home.ts';
import { runInNamespace } from '../../support/system/network.ts';
import { writeProfile } from '../../support/studio.ts';

const MOVE = ['port', '--set', '54080', '--yes', '--json'];

test.for([
  { schemaVersion: 1, port: 12_000 },
  { schemaVersion: undefined, port: 12_000 },
  { schemaVersion: 1, port: 54_080 },
])('a move to 54080, which Studio would not keep with the settings %j, is refused', (settings, { skip }) => {
  const home = makeHome();
  connectClients(home, writeProfile(home, settings));
  const before = home.snapshot();
  const { exit, json } = runInNamespace(skip, home, MOVE);
  expect([exit, json.error.code]).toEqual([1, 'port-unusable']);
  expect(JSON.stringify(json)).toMatch(/replaces 54080 with 47219.*port --set auto/);
  expect(home.snapshot()).toEqual(before);
});

test.for([
  [2, 54_080],
  [1, 54_081],
])('settings of schema %i move to %i, which Studio keeps', ([schemaVersion, port], { skip }) => {
  const home = makeHome();
  const { file } = writeProfile(home, { schemaVersion });
  expect(runInNamespace(skip, home, MOVE.with(2, String(port))).exit).toBe(0);
  expect(home.readJson(file)).toMatchObject({ schemaVersion, port });
});

test('undo goes back to 54080 in settings of schema 1, and says that it may not last', ({ skip }) => {
  const home = makeHome();
  const { file } = writeProfile(home, { schemaVersion: 1, port: 54_080 });
  expect(runInNamespace(skip, home, MOVE.with(2, '12000')).exit).toBe(0);
  const { exit, stderr } = runInNamespace(skip, home, ['undo', '--yes']);
  expect([exit, home.readJson(file).port]).toEqual([0, 54_080]);
  expect(stderr).toContain('replaces 54080 with 47219');
});
