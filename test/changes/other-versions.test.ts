import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { allRecords } from '../../src/changes/journal/all-records.ts';
import { journalFolder } from '../../src/changes/journal/journal.ts';
import { applyUndo } from '../../src/changes/undo/apply.ts';
import { planUndo } from '../../src/changes/undo/plan.ts';
import { JSONC } from '../../src/model/syntax.ts';
import { listUndoable, undo } from '../../src/workflows/undo/index.ts';
import { commit, contextIn, hostIn, journalIn, problemsOf, setEntry, targetsIn, undoIn } from '../support/changes.ts';
import { makeHome } from '../support/home.ts';

const ORIGINAL = '{ "mcpServers": {} }\n';

/**
 * Adds Studio's entry to Cursor's config, then alters the undo record of that change. `fields` is merged into the
 * record, and `target` into the record's description of the config file.
 */
async function recordedAs(target, fields = {}) {
  const home = makeHome();
  const { cursor } = targetsIn(home);
  home.write(cursor.file, ORIGINAL);
  await commit(home, [setEntry(cursor)]);
  const recordFile = path.join(journalIn(home), '000001.json');
  const record = { ...home.readJson(recordFile), ...fields };
  Object.assign(record.writes[0].target, target);
  home.write(recordFile, record);
  const rewrite = () => home.write(cursor.file, { ...home.readJson(cursor.file), theme: 'dark' });
  return { home, file: cursor.file, recordFile, rewrite };
}

test.for([
  [{ owner: 'quill' }, { client: 'quill' }],
  [{ owner: 'constructor' }, { client: 'constructor' }],
  [{ scope: 'team' }, { client: 'cursor', scope: 'team' }],
  [{ syntax: { format: 'yaml' } }, { client: 'cursor' }],
])('a record of %j is listed and taken back byte for byte', async ([target, shown]) => {
  const { home, file } = await recordedAs(target, { command: 'uninstall' });
  expect(listUndoable(contextIn(home)).text).toContain('  uninstall\n');
  const context = contextIn(home);
  const undone = await undo(context, { yes: true, dryRun: false });
  expect(undone).toMatchObject({ exit: 0, json: { changes: [{ ...shown, applied: true }] } });
  expect(context.output().toLowerCase()).toContain(`\n${shown.client}  ~`);
  expect(home.read(file)).toBe(ORIGINAL);
});

test('an unknown client’s entry is taken out of a rewritten file, and the record keeps its unknown fields', async () => {
  const { home, file, recordFile, rewrite } = await recordedAs(
    { owner: 'quill', edition: 2, syntax: { ...JSONC, dialect: 'x' } },
    { by: '9.0.0' },
  );
  rewrite();
  expect((await undoIn(home)).exit).toBe(0);
  expect(home.readJson(file)).toEqual({ mcpServers: {}, theme: 'dark' });
  const { by, writes } = home.readJson(recordFile);
  expect([by, writes[0].target.edition, writes[0].target.syntax.dialect, writes[0].closed]).toEqual([
    '9.0.0',
    2,
    'x',
    true,
  ]);
});

test('a rewritten file of an unknown format is left alone with its backup named, and blocks nothing', async () => {
  const { home, file, rewrite } = await recordedAs({ syntax: { format: 'yaml' } });
  const rewritten = home.read(rewrite());
  const { json } = await undoIn(home);
  expect(problemsOf(json)).toEqual(['not-editable']);
  expect(json.changes[0].backup).toContain('000001-1-mcp.json');
  expect(home.read(file)).toBe(rewritten);
  expect(listUndoable(contextIn(home)).json.records).toEqual([]);
});

const PLAIN = 'AppData/Local/narraleaf-doctor/journal';
const inPackage = (name) => `AppData/Local/Packages/${name}/LocalCache/Local/narraleaf-doctor/journal`;
const [CLAUDE, CODEX] = [inPackage('Claude_pzs8sxrjxfjjc'), inPackage('OpenAI.Codex_2p2nqsd0c76g0')];
const asWindows = (home) => ({ ...hostIn(home), platform: 'win32', env: { LOCALAPPDATA: home.at('AppData/Local') } });

/** Changes Cursor's config, then moves the undo record and backup to `folder`, as if another CLI version wrote them. */
async function runInto(home, folder, id, { port, day }) {
  await commit(home, [setEntry(targetsIn(home).cursor, port)]);
  const [record, backup] = ['000001.json', '000001-1-mcp.json'].map((name) => path.join(journalIn(home), name));
  const text = home
    .read(record)
    .replace('000001-1', `00000${id}-1`)
    .replace(/"time": "[^T]+/, `"time": "2026-01-0${day}`);
  const copy = home.read(backup);
  for (const file of [record, backup]) fs.rmSync(file);
  home.write(`${folder}/00000${id}.json`, text);
  home.write(`${folder}/00000${id}-1-mcp.json`, copy);
}

test('on Windows new runs are recorded outside AppData, which a package redirects', () => {
  const home = makeHome();
  expect(path.win32.normalize(journalFolder(asWindows(home)))).toBe(
    path.win32.join(home.dir, '.narraleaf-doctor', 'journal'),
  );
});

test('runs that were recorded inside and outside Windows packages are taken back newest first', async () => {
  const home = makeHome();
  const { file } = targetsIn(home).cursor;
  const states = [home.read(home.write(file, ORIGINAL))];
  // Each row is one CLI run, oldest first: [undo record's folder, record id, day]. The last row's day goes backwards,
  // as if the clock had been set back. Undo must still treat that run as the newest, because its id is higher.
  const runs = [
    [CLAUDE, 1, 1],
    [PLAIN, 1, 2],
    [CODEX, 1, 3],
    [CLAUDE, 2, 4],
    [PLAIN, 2, 6],
    [PLAIN, 3, 5],
  ];
  for (const [index, [folder, id, day]] of runs.entries()) {
    await runInto(home, folder, id, { port: 2000 + index, day });
    states.push(home.read(file));
  }

  for (const state of states.slice(0, -1).toReversed()) {
    await applyUndo(planUndo(hostIn(home), allRecords(asWindows(home))[0]), async () => true);
    expect(home.read(file)).toBe(state);
  }
  expect(allRecords(asWindows(home))).toEqual([]);
});

test('a run that a package shows at both paths counts once', async () => {
  const home = makeHome();
  home.write(targetsIn(home).cursor.file, ORIGINAL);
  await runInto(home, CLAUDE, 1, { port: 2000, day: 1 });
  fs.cpSync(home.at(CLAUDE), home.at(PLAIN), { recursive: true });
  expect(allRecords(asWindows(home)).map(({ folder }) => folder)).toEqual([home.at(CLAUDE)]);
});
