import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseLogLine } from '../../src/studio/log/line.ts';

const HEAD = '2026-11-21T09:15:02.123Z [WARN] [MainProcess] ';
const at = Date.parse('2026-11-21T09:15:02.123Z');
const IN_USE = 'listen EADDRINUSE: address already in use 127.0.0.1:5000';

test.each([
  ['story_apply ok in 12ms (claude-code)', { kind: 'call', tool: 'story_apply', client: 'claude-code', ms: 12 }],
  ['build ok in 1140000ms (codex)', { kind: 'call', tool: 'build', client: 'codex', ms: 1_140_000 }],
  ['story_apply frozen in 0ms', { kind: 'call', tool: 'story_apply', code: 'frozen', ms: 0 }],
  [
    '(no name) unknown_tool in 1ms (A (b))',
    { kind: 'call', tool: '(no name)', code: 'unknown_tool', client: 'A (b)', ms: 1 },
  ],
  ['Visual Studio Code connected (protocol 2025-06-18)', { kind: 'connected', client: 'Visual Studio Code' }],
  ['A client connected (protocol 2024-11-05)', { kind: 'connected' }],
  ['MCP endpoint listening on http://127.0.0.1:5000/mcp', { kind: 'started', port: 5000 }],
  [
    'MCP endpoint listening on http://127.0.0.1:5000/mcp, moved from the old default port 54080',
    { kind: 'started', port: 5000 },
  ],
  ['MCP endpoint moved to http://127.0.0.1:5000/mcp', { kind: 'moved', port: 5000 }],
  [`MCP endpoint could not start on port 5000: ${IN_USE}`, { kind: 'start-failed', port: 5000, cause: 'in-use' }],
  [
    'MCP endpoint could not start: listen EACCES: permission denied 127.0.0.1:5000',
    { kind: 'start-failed', port: 5000, cause: 'reserved' },
  ],
  [
    `Port 5000 cannot be used (${IN_USE}); the endpoint stays where it was`,
    { kind: 'move-failed', port: 5000, cause: 'in-use' },
  ],
  ['Token replaced; clients with the old one are no longer let in', { kind: 'token-replaced' }],
  ['MCP endpoint stopped', { kind: 'stopped' }],
  ['Full access allowed', { kind: 'writes-allowed' }],
  ['The author allowed agents to read /art', { kind: 'folder-allowed' }],
])('"%s" is read', (message, event) => {
  expect(parseLogLine(`${HEAD}[Agent] ${message}`)).toEqual({ at, event: { at, ...event } });
});

test.each([
  'App is quitting...',
  '[Agent] Write access withdrawn',
  '[Agent] Plugin tools switched off for: none',
  '[Agent] Ignored reported agent tools no installed, enabled plugin declares: a__b',
  '[Agent] /novels/garden opened but its workspace did not answer agent calls in time',
  '[Agent] Request failed: Error: timed out in 30ms',
  '[Agent] tools/call failed: TypeError: x',
])('"%s" is understood, and is no event', (message) => {
  expect(parseLogLine(HEAD + message)).toEqual({ at });
});

test.each(['', '    at run (main.js:1:1)', 'TypeError: x is not a function', 'Caused by: y', '}'])(
  '"%s" belongs to the entry before it',
  (line) => {
    expect(parseLogLine(line)).toEqual({});
  },
);

test('a refusal that is cut off anywhere is never read as another code or client', () => {
  const line = `${HEAD}[Agent] story_apply writes_disabled in 12ms (claude-code)`;
  const events = Array.from(line, (_, length) => parseLogLine(line.slice(0, length)).event).filter(Boolean);
  expect(new Set(events.map(({ code, client }) => `${code} ${client}`))).toEqual(
    new Set(['writes_disabled undefined']),
  );
});

test('an entry that was written straight after a cut-off one is read, and the stump is counted', () => {
  expect(parseLogLine(`${HEAD}[Agent] story_ap\0\0${HEAD}[Agent] lint paused in 1ms`)).toEqual({
    at,
    event: { at, kind: 'call', tool: 'lint', code: 'paused', ms: 1 },
    unreadable: true,
  });
});

test('any text is read without an error, and gives no event unless it has a time', () => {
  const hasNoEvent = (text) => parseLogLine(text).event === undefined;
  fc.assert(fc.property(fc.string({ unit: 'binary' }), hasNoEvent), { seed: 5 });
  expect(parseLogLine('2026-99-99T09:15:02.123Z [WARN] [MainProcess] [Agent] a paused in 1ms')).toEqual({
    unreadable: true,
  });
});

test.each([
  'Created project D:\\小説\\月の庭',
  'Installed the agent skill for claude-code into /home/a/.claude/skills/narraleaf-make-game (12 files)',
  'Exported the agent skill to /home/a/Desktop (12 files)',
  'Wrote the agent skill as /home/a/narraleaf-make-game.zip (48211 bytes)',
  'Could not read the agent guide: ENOENT',
  'The folder access dialog failed: Error: Object has been destroyed',
])('"%s" is understood, and is no event', (message) => {
  expect(parseLogLine(`${HEAD}[Agent] ${message}`)).toEqual({ at });
});
