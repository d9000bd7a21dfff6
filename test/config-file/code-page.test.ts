import { expect, test } from 'vitest';
import { applyEdits } from '../../src/changes/step.ts';
import { judgeStudio } from '../../src/checks/judge-studio.ts';
import { withStudioFixes } from '../../src/repairs/studio.ts';
import { observeStudio } from '../../src/studio/observe.ts';
import { locateProfile } from '../../src/studio/profile.ts';
import { readSettings } from '../../src/studio/settings.ts';
import { diagnose } from '../../src/workflows/diagnose.ts';
import { makeToolHost } from '../support/programs.ts';
import { inCodePage } from './samples.ts';

const KEY = 'Nls\\CodePage';
const TEXT = '{"note":"D:/소설/정원","mcpServers":{}}';

/** A fake Windows host with the ANSI code page `number`. Reading any path that ends in `ending` returns `bytes`. */
function windowsWith(number, ending, bytes) {
  const { host, tool } = makeToolHost('win32');
  const reg = tool('reg', { [KEY]: `    ACP    REG_SZ    ${number}\r\n` });
  // Pretend that `.cursor` and its parent folders exist. On Linux or macOS, their backslash paths would not be found.
  const isFolder = (path) => `${host.home}/.cursor`.replaceAll('/', '\\').startsWith(path);
  const other = (path) => (isFolder(path) ? { kind: 'unreadable', cause: 'not-a-file' } : host.files.read(path));
  const read = (file) => (file.endsWith(ending) ? { kind: 'file', bytes } : other(file));
  const wasAsked = () => reg().some((line) => line.includes(KEY));
  return { host: { ...host, files: { ...host.files, read } }, profile: locateProfile(host), wasAsked };
}

async function cursorsDamage(windows) {
  const { findings } = await diagnose(windows, { clients: ['cursor'] });
  return findings.find(({ id }) => id === 'client.config-unreadable');
}

test('on a Korean Windows, a CP949 config is converted to the same text', async () => {
  const bytes = inCodePage('CP949', TEXT);
  const { details, fix } = await cursorsDamage(windowsWith(949, '.cursor\\mcp.json', bytes));
  expect(details).toMatchObject({ cause: 'encoding', encoding: 'CP949' });
  expect(applyEdits({ bytes, steps: [] }, fix.edits).bytes.toString()).toBe(TEXT);
});

test('on a Windows whose code page is UTF-8, it has no repair', async () => {
  const { details, fix } = await cursorsDamage(windowsWith(65_001, '.cursor\\mcp.json', inCodePage('CP949', TEXT)));
  expect([details.cause, details.encoding, fix]).toEqual(['encoding', undefined, undefined]);
});

test('Windows is not asked about a file that has a BOM', async () => {
  const windows = windowsWith(949, '.cursor\\mcp.json', Buffer.from(`\ufeff${TEXT}`, 'utf16le'));
  expect([(await cursorsDamage(windows)).details.encoding, windows.wasAsked()]).toEqual(['UTF-16LE', false]);
});

test('Studio’s settings can be mended only from the code page that Windows gives', async () => {
  const text = '{"allowedImportRoots":[{"path":"D:/予定表"}]}';
  const bytes = inCodePage('CP932', text);
  const { host, profile } = windowsWith(932, 'agent-mcp.json', bytes);
  const file = readSettings(host, profile);
  expect(file).toMatchObject({ kind: 'damaged', damage: { cause: 'encoding' }, encodingOnly: false });

  const studio = { ...(await observeStudio(host, profile)), running: 'no' };
  const [{ details, fix }] = withStudioFixes(judgeStudio(studio, 'none'), studio);
  expect([details.encoding, applyEdits({ bytes, steps: [] }, fix.edits).bytes.toString()]).toEqual(['CP932', text]);
});
