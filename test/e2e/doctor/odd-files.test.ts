import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { inCodePage } from '../../config-file/samples.ts';
import {
  bridgeEntry,
  configOf,
  configure,
  diagnose,
  homeWithStudio,
  HTTP_CLIENTS,
  httpEntry,
  OLD_TOKEN,
  userFile,
  KEEP_HTTP,
} from '../../support/clients.ts';
import { CLI } from '../../support/home.ts';
import { diagnoseInProcess } from '../../support/in-process.ts';
import { installStudio } from '../../support/studio.ts';

const ALL_CLIENTS = [...HTTP_CLIENTS, 'claude-desktop'];
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

/** Creates a test home in which `client` is correctly set up for Studio. `text` is the client's config file. */
async function connected(client, options) {
  const { home, studio } = await homeWithStudio(options);
  const executable = installStudio(home);
  const entry = client === 'claude-desktop' ? bridgeEntry(client, executable) : httpEntry(client, studio);
  const file = configure(home, client, entry);
  return { home, studio, executable, entry, file, text: home.read(file) };
}

async function expectMended(home, details) {
  const before = await diagnoseInProcess(home);
  expect(before.failures).toEqual(['client.config-unreadable']);
  expect(before.finding('client.config-unreadable')).toMatchObject({ details, fixable: true });
  expect(await diagnose(home, ['--fix', '--yes', ...KEEP_HTTP])).toMatchObject({ failures: [], exit: 0 });
}

describe.each(ALL_CLIENTS)('%s', (client) => {
  test('UTF-16 is named and re-encoded, and undo brings it back', async () => {
    const { home, file, text } = await connected(client);
    home.write(file, utf16(text));
    await expectMended(home, { cause: 'encoding', encoding: 'UTF-16LE' });
    expect(home.read(file)).toBe(text);
    await home.run(['undo', '--yes']);
    expect(fs.readFileSync(file)).toEqual(utf16(text));
  });

  test('a byte order mark is a fault only where that client rejects it', async () => {
    const { home, file, text } = await connected(client);
    const marked = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    home.write(file, marked);
    const rejects = ['claude-desktop', 'gemini'].includes(client);
    expect((await diagnoseInProcess(home)).failures).toEqual(rejects ? ['client.config-unreadable'] : []);
    expect((await diagnose(home, ['--fix', '--yes', ...KEEP_HTTP])).failures).toEqual([]);
    expect(home.read(file)).toBe(rejects ? marked.slice(1) : marked);
  });

  test('a file that is cut off is left alone', async () => {
    const { home, file, text } = await connected(client, { log: false });
    home.write(file, text.slice(0, text.indexOf('narraleaf') + 6));
    const before = home.snapshot();
    const run = await diagnose(home, ['--fix', '--yes']);
    expect(run.failures).toEqual(['client.config-unreadable']);
    expect(run.finding('client.config-unreadable')).toMatchObject({
      fixable: false,
      details: { line: expect.any(Number) },
    });
    expect(home.snapshot()).toEqual(before);
  });

  test('an entry at the root of the file is put where it is read', async () => {
    const { home, file, entry, text } = await connected(client);
    home.write(file, client === 'codex' ? text.replace('mcp_servers.', '') : { narraleaf: entry });
    expect((await diagnoseInProcess(home)).failures).toEqual(['client.entry-misplaced']);
    expect((await diagnose(home, ['--fix', '--yes'])).failures).toEqual([]);
    // Expect the server name once in the file. The regex's lookbehind skips a "narraleaf" that follows a slash, because
    // the entry's command also ends in that word when the CLI is the standalone executable.
    expect(home.read(file).match(/(?<![/\\])narraleaf\b["\]]/g)).toHaveLength(1);
  });
});

test.each([
  ['claude-code', 'comment', (text) => `// mine\n${text}`],
  ['claude-code', 'trailing-comma', (text) => text.replace(/\n\}/, ',\n}')],
  ['gemini', 'trailing-comma', (text) => text.replace(/\n\}/, ',\n}')],
  ['claude-desktop', 'concatenated', (text) => `{"preferences":{}}\n${text}`],
  ['cursor', 'invisible', (text) => text.replace('  "mcpServers"', '\u3000"mcpServers"')],
  ['opencode', 'typographic', (text) => text.replace('"mcp":', '“mcp”：')],
])('%s: %s is mended', async (client, cause, spoil) => {
  const { home, file, text } = await connected(client);
  home.write(file, spoil(text));
  await expectMended(home, { cause });
  expect(home.readJson(file)).toMatchObject(JSON.parse(text));
});

test('full-width punctuation is mended in syntax positions only', async () => {
  const { home, file, entry } = await connected('cursor');
  home.write(file, `{“mcpServers”：{"narraleaf":${JSON.stringify(entry)}}，"note":"甲，乙"}`);
  await expectMended(home, { cause: 'typographic', line: 1, column: 2 });
  expect(home.readJson(file).note).toBe('甲，乙');
});

test.skipIf(process.platform === 'win32')('where no code page is known, a CP949 file is left alone', async () => {
  const { home, file, entry } = await connected('cursor');
  const bytes = inCodePage('CP949', JSON.stringify({ note: 'D:/소설/정원', mcpServers: { narraleaf: entry } }));
  home.write(file, bytes);
  const finding = (await diagnose(home, ['--fix', '--yes'])).finding('client.config-unreadable');
  expect(finding).toMatchObject({ status: 'fail', fixable: false, details: { cause: 'encoding', line: 1 } });
  expect(finding.remedy).toContain('save it as UTF-8');
  expect(fs.readFileSync(file)).toEqual(bytes);
});

test('a Windows path with single backslashes in Codex’s file is mended, and then judged', async () => {
  const { home, file, executable } = await connected('codex');
  home.write(file, '[mcp_servers.narraleaf]\ncommand = "C:\\Users\\a\\Studio.exe"\nargs = ["--mcp-stdio"]\n');
  await expectMended(home, { cause: 'backslash', line: 2 });
  expect(home.read(file)).toContain(path.basename(executable));
});

test('damage, a misplaced key, a foreign dialect, an old port and an old token take one run and one undo', async () => {
  const { home, file, studio } = await connected('gemini');
  const entry = {
    type: 'remote',
    serverUrl: 'http://127.0.0.1:54080/mcp',
    headers: { Authorization: `Bearer ${OLD_TOKEN}` },
  };
  const before = utf16(`${JSON.stringify({ theme: '夜', servers: { narraleaf: entry } }).slice(0, -1)},}`);
  home.write(file, before);
  expect((await diagnose(home, ['--fix', '--yes', ...KEEP_HTTP])).failures).toEqual([]);
  expect(home.readJson(file)).toEqual({ theme: '夜', mcpServers: { narraleaf: httpEntry('gemini', studio) } });
  await home.run(['undo', '--yes']);
  expect(fs.readFileSync(file)).toEqual(before);
});

test('for a cut-off ~/.claude.json, the newest backup that parses is named', async () => {
  const { home, file } = await connected('claude-code');
  home.write(file, '{"mcpServers":{"narral');
  home.write('.claude/backups/.claude.json.backup.999', { userID: 'oldest' });
  home.write('.claude/backups/.claude.json.backup.1000', { userID: 'good' });
  home.write('.claude/backups/.claude.json.backup.1001', '{"userID":');
  const { details } = (await diagnoseInProcess(home)).finding('client.config-unreadable');
  expect(details).toMatchObject({
    cause: 'truncated',
    backup: path.join('~', '.claude/backups/.claude.json.backup.1000'),
  });
});

test.each([
  ['not-a-file', 'fail', (file) => fs.mkdirSync(file)],
  ['too-large', 'skipped', (file) => (fs.writeFileSync(file, '{}'), fs.truncateSync(file, 65 * 1024 * 1024))],
  ['too-deep', 'skipped', (file) => fs.writeFileSync(file, `{"a":${'['.repeat(300)}${']'.repeat(300)}}`)],
  ['syntax', 'fail', (file) => fs.writeFileSync(file, '\x01\x02 rubbish')],
])('a file that is %s gets a clear finding, and the other clients are still checked', async (cause, status, make) => {
  const { home } = await connected('cursor');
  make(home.at('.claude.json'));
  const run = await diagnoseInProcess(home);
  expect(run.finding('client.config-unreadable')).toMatchObject({
    status,
    clients: ['claude-code'],
    details: { cause },
  });
  expect(run.finding('client.ok').clients).toEqual(['cursor']);
});

test.runIf(process.platform === 'linux')('a file that the account may not read gets a clear finding', async () => {
  const { home } = await connected('cursor');
  fs.chmodSync(home.write('.claude.json', {}), 0);
  // Root can read a file whatever its permissions, unless it drops that capability.
  const asUser = process.getuid() === 0 ? ['/usr/bin/setpriv', '--bounding-set=-dac_override,-dac_read_search'] : [];
  const [program, ...args] = [...asUser, ...CLI, 'doctor', '--json'];
  const { findings } = JSON.parse(spawnSync(program, args, { cwd: home.dir, env: home.env, encoding: 'utf8' }).stdout);
  expect(findings.filter(({ clients }) => clients).slice(0, 2)).toMatchObject([
    { id: 'client.config-unreadable', status: 'fail', details: { cause: 'permission' }, fixable: false },
    { id: 'client.ok', clients: ['cursor'] },
  ]);
});

test('a broken .mcp.json that has nothing to do with Studio is no alarm', async () => {
  const { home } = await connected('claude-code');
  home.write('.mcp.json', '{"mcpServers":{"other":');
  expect(await diagnoseInProcess(home)).toMatchObject({ failures: [], warnings: [] });
});

test('another server’s entry that stops Codex from starting is named, and left alone', async () => {
  const { home, entry } = await connected('codex');
  configure(home, 'codex', undefined, { narraleaf: entry, wiki: { args: ['x'] } });
  const run = await diagnoseInProcess(home);
  expect(run.failures).toEqual(['client.entry-invalid']);
  expect(run.finding('client.entry-invalid')).toMatchObject({ details: { server: 'wiki' }, fixable: false });
});

test.each([
  ['claude-code', '.claude/settings.json', 'file', (entry) => ({ model: 'kept', mcpServers: { narraleaf: entry } })],
  ['claude-code', '.claude/mcp.json', 'file', (entry) => ({ mcpServers: { narraleaf: entry } })],
  ['claude-code', '.claude.json', 'key', (entry) => ({ mcpServers: { mcpServers: { narraleaf: entry } } })],
  ['claude-code', '.claude.json', 'key', (entry) => ({ mcpservers: { narraleaf: entry } })],
  ['cursor', '.cursor/mcp.json', 'list', (entry) => ({ mcpServers: [{ narraleaf: entry }] })],
  ['claude-code', '.claude.json', 'list', (entry) => ({ mcpServers: [{ name: 'narraleaf', ...entry }] })],
  [
    'cursor',
    '.cursor/mcp.json',
    'duplicate-key',
    (entry) => `{"mcpServers":{"narraleaf":${JSON.stringify(entry)}},"mcpServers":{}}`,
  ],
  ['cursor', '.cursor/mcp.json.txt', 'file', (entry) => ({ mcpServers: { narraleaf: entry } })],
  ['cursor', '.cursor/mcp.json', 'key', (entry) => ({ mcpServers: { other: { command: 'x', narraleaf: entry } } })],
  ['opencode', '.config/opencode/opencode.json', 'key', (entry) => ({ mcpServers: { narraleaf: entry } })],
  ['opencode', '.config/opencode/opencode.json', 'key', (entry) => ({ mcp: { mcpServers: { narraleaf: entry } } })],
  ['vscode', 'garden/.vscode/mcp.json', 'key', (entry) => ({ mcpServers: { narraleaf: entry } })],
  [
    'codex',
    '.codex/config.toml',
    'key',
    (entry) => configOf('codex', { narraleaf: entry }).replace('mcp_servers', 'mcpServers'),
  ],
])('%s never reads this entry in %s (case %#)', async (client, file, problem, content) => {
  const { home, studio } = await homeWithStudio();
  const cwd = home.folder('garden');
  home.write(file, content(httpEntry(client, studio)));
  const before = await diagnoseInProcess(home, { cwd });
  expect(before.failures).toEqual(['client.entry-misplaced']);
  expect(before.finding('client.entry-misplaced')).toMatchObject({ clients: [client], details: { problem } });
  const after = await diagnose(home, ['--fix', '--yes'], { cwd });
  expect(after.failures).toEqual([]);
  expect(after.finding('client.ok').file).toBe(userFile(home, client).replace(home.dir, '~'));
});

test('a list that also holds another server is named, and left alone', async () => {
  const { home, file, entry } = await connected('cursor', { log: false });
  home.write(file, { mcpServers: [{ narraleaf: entry, other: { command: 'x' } }] });
  const before = home.snapshot();
  const run = await diagnose(home, ['--fix', '--yes']);
  expect(run.finding('client.entry-misplaced')).toMatchObject({ details: { problem: 'list' }, fixable: false });
  expect(home.snapshot()).toEqual(before);
});

test('after a token fix, Claude Code forgets that the server needed a login', async () => {
  const { home, studio } = await connected('claude-code');
  await studio.regenerateToken();
  const cache = home.write('.claude/mcp-needs-auth-cache.json', {
    narraleaf: { timestamp: 1 },
    other: { timestamp: 2 },
  });
  await diagnose(home, ['--fix', '--yes']);
  expect(home.readJson(cache)).toEqual({ other: { timestamp: 2 } });
});

test('with CC Switch installed the repair is made with a warning, and its database is left alone', async () => {
  const { home, studio } = await connected('claude-code');
  const database = home.write('.cc-switch/cc-switch.db', 'SQLite format 3');
  expect((await diagnoseInProcess(home)).warnings).toEqual([]);
  await studio.regenerateToken();
  expect(await diagnose(home, ['--fix', '--yes'])).toMatchObject({ failures: [], warnings: ['client.cc-switch'] });
  expect(home.read(database)).toBe('SQLite format 3');
});
