import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { recordIds } from '../../src/changes/journal/journal.ts';
import { MAX_JOURNAL_BYTES, MAX_RECORDS } from '../../src/changes/journal/prune.ts';
import { listUndoable } from '../../src/workflows/undo/index.ts';
import { commit, contextIn, journalIn, setEntry, targetsIn, undoIn } from '../support/changes.ts';
import { makeHome } from '../support/home.ts';

const fixture = (name) => fs.readFileSync(new URL(`fixtures/journal-v1/${name}.txt`, import.meta.url), 'utf8');

// The files in fixtures/journal-v1 were written by the first release. Never edit them: later releases must read them.
test('a journal of format version 1 is listed and taken back', async () => {
  const home = makeHome();
  const inHome = (_key, value) =>
    typeof value === 'string' && value.startsWith('~/') ? home.at(value.slice(2)) : value;
  home.write(path.join(journalIn(home), '000007.json'), JSON.parse(fixture('record'), inHome));
  home.write(path.join(journalIn(home), '000007-1-config.toml'), fixture('codex-before'));
  home.write('.codex/config.toml', fixture('codex-after'));
  home.write('.cursor/mcp.json', { mcpServers: { narraleaf: { url: 'http://127.0.0.1:2222/mcp' }, other: {} } });

  expect(listUndoable(contextIn(home)).json.records).toMatchObject([
    { id: 7, command: 'fix', time: '2026-12-01T09:15:00.000Z' },
  ]);
  expect((await undoIn(home)).json.changes.map(({ action }) => action)).toEqual(['restore', 'remove']);
  expect(home.read('.codex/config.toml')).toBe(fixture('codex-before'));
  expect(home.readJson('.cursor/mcp.json')).toEqual({ mcpServers: { other: {} } });
});

test.for([
  ['newer', '{"version":2,"steps":[]}'],
  ['damaged', '{"version":1,"comm'],
  ['damaged', '{"version":1,"writes":7}'],
  ['damaged', ''],
])('a %s record is reported and left alone: %s', async ([state, content]) => {
  const home = makeHome();
  const { cursor } = targetsIn(home);
  await commit(home, [setEntry(cursor, 1111)]);
  const record = home.write(path.join(journalIn(home), '000002.json'), content);
  const before = home.snapshot();

  await expect(undoIn(home)).rejects.toMatchObject({
    code: `journal-${state}`,
    message: expect.stringContaining('000002.json'),
  });
  expect(listUndoable(contextIn(home)).json.records.map((each) => each.state)).toEqual([state, 'undoable']);
  expect(home.snapshot()).toEqual(before);
  await commit(home, [setEntry(cursor, 2222)]);
  expect((await undoIn(home)).exit).toBe(0);
  expect(home.read(record)).toBe(content);
});

test('the oldest records and their backups go once there are too many, but never an unreadable one', async () => {
  const home = makeHome();
  const { cursor } = targetsIn(home);
  home.write(cursor.file, {});
  home.write(path.join(journalIn(home), '000001.json'), '{"version":2}');
  for (let run = 0; run < MAX_RECORDS + 2; run++) await commit(home, [setEntry(cursor, 2000 + run)]);

  expect(recordIds(journalIn(home)).slice(-2)).toEqual([4, 1]);
  expect(fs.readdirSync(journalIn(home))).toHaveLength(2 * MAX_RECORDS + ['000001.json', 'archive'].length);
});

test('older records go once the backups take too much room', async () => {
  const home = makeHome();
  const { cursor } = targetsIn(home);
  home.write(cursor.file, {});
  for (const port of [1111, 2222]) await commit(home, [setEntry(cursor, port)]);
  fs.truncateSync(path.join(journalIn(home), '000001-1-mcp.json'), MAX_JOURNAL_BYTES);
  await commit(home, [setEntry(cursor, 3333)]);
  expect(recordIds(journalIn(home))).toEqual([3, 2]);
});
