import fs from 'node:fs';
import { expect, test } from 'vitest';
import { draftHost, emptyDraft, isEmptyDraft, withEdits } from '../../src/changes/draft.ts';
import { STRICT_JSON } from '../../src/model/syntax.ts';
import { draftOf, entryOn, hostIn, OURS, setEntry, targetsIn } from '../support/changes.ts';
import { makeHome } from '../support/home.ts';
import { makeHost } from '../support/host.ts';

const parsed = (draft, file) => JSON.parse(draftHost(draft).files.read(file).bytes);

test.for(['win32', 'darwin', 'linux'])(
  'a draft on %s shows a new file and its folder, and the disk does not',
  (platform) => {
    const machine = makeHost(platform);
    const { host } = machine;
    const parent = machine.folder('novel');
    const separator = platform === 'win32' ? '\\' : '/';
    const [inner, file] = [`${parent}${separator}.cursor`, [parent, '.cursor', 'mcp.json'].join(separator)];
    const { draft } = withEdits(emptyDraft(host), [setEntry({ file, syntax: STRICT_JSON, owner: 'cursor' })]);

    expect(parsed(draft, file)).toEqual({ mcpServers: { narraleaf: entryOn(12_345) } });
    expect(draftHost(draft).files.info(inner).kind).toBe('folder');
    expect(draftHost(draft).files.list(parent)).toEqual(['.cursor']);
    expect(host.files.read(file)).toEqual({ kind: 'missing' });
  },
);

test('edits that change nothing leave the draft empty', () => {
  const home = makeHome();
  const { claude, cursor } = targetsIn(home);
  const { type, url, headers } = entryOn(12_345);
  home.write(claude.file, { mcpServers: { narraleaf: { headers, url, type } } });
  const edits = [setEntry(claude), { kind: 'mend', target: claude }, { kind: 'remove', target: cursor, path: OURS }];
  expect(isEmptyDraft(draftOf(home, edits))).toBe(true);
});

test('a later edit of an entry replaces the earlier one', () => {
  const home = makeHome();
  const { claude } = targetsIn(home);
  home.write(claude.file, { mcpServers: { narraleaf: entryOn(1111) } });

  const { files } = draftOf(home, [setEntry(claude, 2222), setEntry(claude, 3333)]);
  expect(files[0].steps).toMatchObject([{ before: entryOn(1111), after: entryOn(3333) }]);
  expect(isEmptyDraft(draftOf(home, [setEntry(claude, 2222), setEntry(claude, 1111)]))).toBe(true);
});

test('a file that cannot be understood refuses the whole set of edits, until it is mended', () => {
  const home = makeHome();
  const { claude, cursor } = targetsIn(home);
  home.write(claude.file, '\ufeff{"theme":"dark"}');

  const refused = withEdits(emptyDraft(hostIn(home)), [setEntry(cursor), setEntry(claude)]);
  expect(refused).toEqual({ ok: false, file: claude.file, cause: 'bom' });
  const draft = draftOf(home, [{ kind: 'mend', target: claude }, setEntry(claude)]);
  expect(parsed(draft, claude.file)).toEqual({ theme: 'dark', mcpServers: { narraleaf: entryOn(12_345) } });
});

test('a folder in the place of the file is not taken for a missing file', () => {
  const home = makeHome();
  const { claude } = targetsIn(home);
  home.folder(claude.file);
  expect(withEdits(emptyDraft(hostIn(home)), [setEntry(claude)])).toMatchObject({ ok: false, cause: 'not-a-file' });
});

test.for([true, false])('two paths to one file are one file (it exists: %s)', (exists, { skip }) => {
  skip(process.platform === 'win32', 'symbolic links need a privilege on Windows');
  const home = makeHome();
  const { claude, cursor } = targetsIn(home);
  home.folder('.cursor');
  if (exists) home.write(cursor.file, {});
  fs.symlinkSync('.cursor/mcp.json', claude.file);

  const draft = draftOf(home, [setEntry(claude), setEntry(cursor, 12_345, ['servers', 'narraleaf'])]);
  expect(draft.files).toHaveLength(1);
  expect(Object.keys(parsed(draft, claude.file))).toEqual(['mcpServers', 'servers']);
});
