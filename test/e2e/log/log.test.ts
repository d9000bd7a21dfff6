import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { ACCOUNT, makeHome } from '../../support/home.ts';
import { logLine, writeLog } from '../../support/studio-files.ts';
import { startStudio, writeProfile } from '../../support/studio.ts';

const refusal = (code, minutes = 5, tool = 'story_apply') => logLine(`${tool} ${code} in 3ms (claude-code)`, minutes);
const counts = ({ refusals }) => refusals.map(({ code, count }) => [code, count]);
const exported = (...rows) =>
  rows
    .map(
      (row) => `${JSON.stringify({ time: '2026-11-21T09:15:02.123Z', tool: 'story_apply', client: null, ...row })}\n`,
    )
    .join('');

async function readLog(content, ...args) {
  const home = makeHome();
  writeLog(home, content);
  return home.run(['log', ...args]);
}

test('refusals are counted by code over every rotation, and those that need the author come first', async () => {
  const home = makeHome();
  const last = logLine('ui_apply frozen in 1ms (codex)', 30);
  for (const age of [1, 2, 3, 4, 5]) writeLog(home, refusal('frozen', age * 100), `main.${age}.log`);
  writeLog(home, [last, refusal('stale_revision', 2), logLine('lint ok in 1ms', 1)]);
  const { exit, json } = await home.run(['log', '--json']);
  expect([exit, json.calls, json.files.length, counts(json)]).toEqual([
    0,
    8,
    6,
    [
      ['frozen', 6],
      ['stale_revision', 1],
    ],
  ]);
  expect(json.refusals[0]).toMatchObject({
    needs: 'author',
    last: last.split(' ')[0],
    tool: 'ui_apply',
    client: 'codex',
    clients: ['claude-code', 'codex'],
  });
});

test.each([
  ['en', 'Changes not allowed', 'Allow agents to change projects'],
  ['ja', '変更は許可されていない', 'エージェントによるプロジェクトの変更を許可'],
  ['zh', '未允许修改', '允许 Agent 修改项目'],
])("in %s, a refusal has Studio's label, its tool, its client and the next step", async (language, label, step) => {
  const { stdout } = await readLog(refusal('writes_disabled'), '--lang', language);
  for (const part of [`! ${label}`, step, 'story_apply', 'claude-code']) expect(stdout).toContain(part);
  expect(stdout).not.toContain(ACCOUNT);
});

test('a refusal that needs nobody is marked only when it repeats with no success between', async () => {
  const mixed = ['check_failed', 'ok', 'check_failed', 'ok', 'check_failed'].map((code, index) =>
    refusal(code, 10 - index),
  );
  const { stdout } = await readLog([
    ...mixed,
    ...[3, 2, 1].map((minutes) => refusal('not_found', minutes, 'story_show')),
  ]);
  expect(stdout).toContain('! Not found (keeps repeating)');
  expect(stdout).toContain('i Check failed  [check_failed]');
});

test('a refusal that the author has since answered asks nothing more of them', async () => {
  const { stdout } = await readLog([refusal('writes_disabled', 9), logLine('Write access allowed', 8)]);
  expect(stdout).toContain('i Changes not allowed (');
  expect(stdout).not.toContain('→');
});

test('a code from a later Studio is still counted', async () => {
  expect(counts((await readLog(refusal('constructor'), '--json')).json)).toEqual([['constructor', 1]]);
});

test('failed starts and token changes are listed, newest first, with whether things have worked since', async () => {
  const failed = 'MCP endpoint could not start on port 5000: listen EACCES: permission denied 127.0.0.1:5000';
  const lines = [
    logLine(failed, 50),
    logLine(failed, 40),
    logLine('MCP endpoint listening on http://127.0.0.1:5001/mcp', 30),
    logLine('Token replaced; clients with the old one are no longer let in', 20),
    logLine('agent_status ok in 1ms (narraleaf-doctor)', 10),
  ];
  expect((await readLog(lines, '--json')).json.events).toMatchObject([
    { kind: 'token-replaced', count: 1, cleared: false },
    { kind: 'start-failed', port: 5000, cause: 'reserved', count: 2, cleared: true },
  ]);
  expect((await readLog(lines)).stdout).toMatch(
    /! The access token was regenerated[^]*doctor --fix[^]*port 5000: the system/,
  );
});

test('our own probes of a running Studio are left out', async () => {
  const home = makeHome();
  await startStudio(home);
  await home.run(['tools']);
  expect(home.read(`${home.profileDir}/logs/main.log`)).toContain('agent_status ok');
  expect((await home.run(['log', '--json'])).json).toMatchObject({ calls: 0, refusals: [], unreadableLines: 0 });
});

test('--since takes a duration or a date, and refuses anything else', async () => {
  const lines = [refusal('paused', 10 * 24 * 60), refusal('paused', 90), refusal('paused', 5)];
  const lastWeek = new Date(Date.now() - 7 * 86_400_000).toISOString().slice(0, 10);
  expect(counts((await readLog(lines, '--json', '--since', '30m')).json)).toEqual([['paused', 1]]);
  expect(counts((await readLog(lines, '--json', '--since', lastWeek)).json)).toEqual([['paused', 2]]);
  expect(await readLog(lines, '--since', '01/02/2026')).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('30m'),
  });
});

const TEXT = refusal('paused') + logLine('ui_apply paused in 1ms (作者)');
test.each([
  ['CRLF', TEXT.replaceAll('\n', '\r\n'), 0],
  ['a BOM', `\uFEFF${TEXT}`, 0],
  ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le'), 0],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16(), 0],
  ['no-break spaces', TEXT.replaceAll(' ', '\u00a0'), 0],
  ['colour codes', TEXT.replaceAll('[WARN]', '\x1b[33m[WARN]\x1b[0m'), 0],
  ['no last line end', TEXT.trimEnd(), 0],
  ['a stack trace', `${logLine('Request failed: Error: x')}    at a (b.js:1:1)\n${TEXT}`, 0],
  ['invalid UTF-8', Buffer.concat([Buffer.from([0xc3, 0x28, 0xff, 0x0a]), Buffer.from(TEXT)]), 1],
  ['lines cut off at the start and the end', `led in 3ms (codex)\n${TEXT}${refusal('frozen').slice(0, 70)}`, 2],
  ['a line cut off by a crash', refusal('frozen').slice(0, 60) + TEXT, 1],
  ['a line of 3 MiB', `${'x'.repeat(3 << 20)}\n${TEXT}`, 1],
])('a log with %s is read, and what was not understood is counted', async (_, content, unreadableLines) => {
  const { json } = await readLog(content, '--json');
  expect(json).toMatchObject({ refusals: [{ code: 'paused', count: 2, client: '作者' }], unreadableLines });
});

test('a log in another encoding is counted as far as it can be, and the cause is named', async () => {
  const legacy = await readLog(Buffer.from(logLine('ui_apply paused in 1ms (\x8d\xec)'), 'latin1'));
  expect(legacy).toMatchObject({ exit: 0, stdout: expect.stringContaining('paused') });
  expect(legacy.stderr).toContain('Save it as UTF-8');
  const home = makeHome();
  const wide = await home.run(['log', home.write('copy.log', Buffer.from(TEXT, 'utf16le'))]);
  expect(wide.stderr).toContain('save a copy as UTF-8');
});

test('no line or character is lost where one piece of a long file ends and the next begins', async () => {
  const { json } = await readLog(
    logLine(`a paused in 1ms (${'作'.repeat(61)})`)
      .replace('\n', '\r\n')
      .repeat(5000),
    '--json',
  );
  expect(json).toMatchObject({ refusals: [{ count: 5000, clients: ['作'.repeat(61)] }], unreadableLines: 0 });
});

test("an exported Agent log is read with no Studio, in either order, and shows Studio's message", async () => {
  const home = makeHome();
  const message = 'The project is not accepting changes right now (the author froze the project).';
  const rows = [
    { time: '2026-11-21 09:00:00.000Z', status: 'ok' },
    { time: '2026-11-21T09:01:00.000Z', status: 'refused', code: 'frozen', message: 'earlier' },
    { status: 'refused', code: 'frozen', message, client: 'codex', laterField: 1 },
    { status: 'running' },
    { status: 'ok', tool: 'agent_status', client: 'narraleaf-doctor' },
  ];
  for (const content of [exported(...rows), exported(...rows.toReversed())]) {
    home.write('agent-log.jsonl', `${content}{"time":"2026-11-21T09:16:00.000Z","tool":"li`);
    const { json } = await home.run(['log', 'agent-log.jsonl', '--json']);
    const refusals = [{ code: 'frozen', count: 2, client: 'codex', message, cleared: false, first: rows[1].time }];
    expect(json).toMatchObject({ calls: 3, refusals, unreadableLines: 1 });
  }
});

test('no token and no control code in a log reaches the output', async () => {
  const home = makeHome();
  const { token } = writeProfile(home, { token: randomBytes(20).toString('hex') });
  const old = `Aa${randomBytes(32).toString('base64url').slice(2)}`;
  const message = `\x1b]0;x\x07 ${token} Bearer ${old} ${'word '.repeat(76)}${old} end`;
  home.write('a.jsonl', exported({ status: 'refused', code: 'internal', client: old, message }));
  for (const flags of [[], ['--json']]) {
    const { stdout } = await home.run(['log', 'a.jsonl', ...flags]);
    expect(stdout).toContain('<hidden>');
    for (const part of [token, old.slice(0, 12), '\x1b', '\\u001b']) expect(stdout).not.toContain(part);
  }
});

test('a missing log, another kind of file and a log past the limit each get their own error', async () => {
  const home = makeHome();
  home.write('novel.txt', 'It was a dark night.\n');
  fs.truncateSync(home.write('huge.log', ''), 256 * 1024 * 1024 + 1);
  const errors = [];
  for (const args of [[], ['gone.log'], ['novel.txt'], ['huge.log']]) {
    const { exit, json } = await home.run(['log', '--json', ...args]);
    errors.push([exit, json.error.code, json.error.message]);
  }
  expect(errors).toEqual([
    [1, 'file-missing', expect.stringContaining('--user-data-dir')],
    [1, 'file-missing', expect.stringContaining('gone.log')],
    [1, 'not-a-log', expect.stringContaining('novel.txt')],
    [1, 'too-large', expect.stringContaining('256 MiB')],
  ]);
});
