import fs from 'node:fs';
import { expect, test } from 'vitest';
import { matchTopics } from '../../src/explain/match.ts';
import { rankGroups } from '../../src/explain/state.ts';

/**
 * Sample complaints about connecting to Studio, worded as a user might. They were written by a different AI model from
 * the one that wrote `matchTopics`, so that they are less likely to share its wording.
 */
const COMPLAINTS = JSON.parse(fs.readFileSync(new URL('complaints.json', import.meta.url), 'utf8'));

function firstTwo(text) {
  const { groups } = matchTopics(text);
  return [...new Set([...groups.map(([first]) => first), ...groups.flat()])].slice(0, 2);
}

test.each(['en', 'ja', 'zh'])('nine complaints in ten in %s have a right cause among the first two', (language) => {
  const rows = COMPLAINTS.filter((row) => row.language === language);
  const missed = rows.filter(({ text, topics }) => !firstTwo(text).some((topic) => topics.includes(topic)));
  expect(rows.length).toBeGreaterThanOrEqual(20);
  expect(missed.length / rows.length <= 0.1 ? [] : missed).toEqual([]);
});

test.each([
  ['MCP error -32001: Request timed out', 'client.call-limit'],
  ['timed out awaiting tools/call after 300s', 'client.call-limit'],
  ['The operation timed out.', 'client.call-limit'],
  ['Error executing tool mcp_narraleaf_build: fetch failed', 'client.call-limit'],
  ['MCP error -32001: Agent access is turned off in NarraLeaf Studio.', 'studio.access-off'],
  ['MCP error -32000: Connection closed', 'bridge.no-answer'],
  ['MCP server narraleaf already exists in user config', 'client.token-stale'],
  ['You may not include more than 128 tools in your request.', 'client.tool-cap'],
  ['MCP tool call requires approval, but approval policy is never', 'client.calls-refused'],
  ['No MCP servers configured.', 'client.not-configured'],
  ['AIがシナリオを書き換えてくれません。読むことはできるみたいです', 'writes_disabled'],
  ['{"error":"Method not allowed."}', 'client.legacy-sse'],
  ['{"error":"Request body too large."}', 'invalid_args'],
  ['The author has taken over Dev Mode from you and paused the agent.', 'paused'],
  ["'claude' は、内部コマンドまたは外部コマンド、", 'client.not-configured'],
  ['zsh: command not found: codex', 'client.not-configured'],
  ["'npx' 不是内部或外部命令", 'bridge.executable-missing'],
  [String.raw`'C:\Program' is not recognized as an internal or external command`, 'client.argument-split'],
  ['Error loading config.toml: missing field `command` in `mcp_servers.narraleaf`', 'client.outdated'],
  ['it drops sometimes', 'studio.not-running'],
  ['VPN をつけると接続できません', 'network.proxy'],
  ['handshake failed: Send message error: Auth required, when send initialize request', 'client.token-stale'],
  ["'narraleaf' is not recognized as an internal or external command", 'help.command-not-found'],
  ["narraleaf : The term 'narraleaf' is not recognized as the name of a cmdlet", 'help.command-not-found'],
  ["用語 'narraleaf' は、コマンドレット、関数、スクリプト ファイル", 'help.command-not-found'],
  ['无法将“narraleaf”项识别为 cmdlet、函数', 'help.command-not-found'],
  ['zsh: command not found: narraleaf', 'help.command-not-found'],
  [
    String.raw`File C:\npm\narraleaf.ps1 cannot be loaded because running scripts is disabled`,
    'help.command-not-found',
  ],
  ['Microsoft Defender SmartScreen prevented an unrecognized app from starting.', 'help.unsigned'],
  ['Windows によって PC が保護されました', 'help.unsigned'],
  ['API Error: 400 prompt is too long: 210000 tokens > 200000 maximum', 'help.conversation-too-long'],
  ['it says the conversation is too long at once', 'help.conversation-too-long'],
  ['Claude asks for permission at every call', 'help.asks-every-time'],
  ['毎回許可を求められます', 'help.asks-every-time'],
  ['每次调用都要我确认', 'help.asks-every-time'],
  ['the agent deleted a scene', 'help.agent-deleted'],
  ['AIにシーンを消されました', 'help.agent-deleted'],
  ['AI 把我的场景删了', 'help.agent-deleted'],
  ['Codex says: invalid server name', 'client.entry-invalid'],
  ['bridge', 'help.bridge'],
  ['ブリッジって何ですか', 'help.bridge'],
  ['What is the relay?', 'help.relay'],
  ['中继是什么', 'help.relay'],
  ['why does it keep calling studio_wait', 'help.relay'],
  ["the relay doesn't work", 'relay.cannot-start'],
  // The error messages below were printed by real agent clients.
  ['{"error":"MCP error -32001: MCP request to \\"narraleaf\\" timed out after 4s."}', 'client.call-limit'],
  ['MCP server "narraleaf" has a "url" but no "type"; add "type": "http"', 'client.entry-invalid'],
  ['Server "narraleaf" is defined in multiple scopes with different endpoints', 'client.shadowed'],
  ['Failed to connect — ENOENT: Executable not found in $PATH: "npx"', 'bridge.executable-missing'],
  ['MCP startup failed: No such file or directory (os error 2)', 'bridge.executable-missing'],
  ["MCP startup failed: Environment variable NL_TOKEN for MCP server 'narraleaf' is not set", 'client.token-missing'],
  ['user (~/.codex/config.toml): `mcpServers` is ignored.', 'client.entry-misplaced'],
  ['Failed to read config file ~/.codex/config.toml: invalid utf-8 sequence', 'client.config-unreadable'],
  ['Error in ~/.gemini/settings.json: Bad escaped character in JSON at position 56', 'client.config-unreadable'],
  ['MCP servers are configured but disabled because this folder is untrusted.', 'client.disabled'],
  ['SSE error: Non-200 status code (400)', 'network.proxy'],
])('"%s" leads to %s', (text, topic) => {
  expect(firstTwo(text)[0]).toBe(topic);
});

test.each([
  ['✗ narraleaf: http://127.0.0.1:5000/mcp (http) - Disconnected', 'client.token-stale', 0],
  ['ECONNREFUSED', 'client.shadowed', 1],
  ['ECONNREFUSED', 'client.token-stale', -1],
  ['writes_disabled', 'client.shadowed', -1],
  ['Cannot access 127.0.0.1:47219/mcp', 'studio.access-off', 0],
  ['ECONNREFUSED', 'port.reserved', 0],
  ['spawn /home/a/narraleaf ENOENT', 'relay.cannot-start', 0],
  ['MCP error -32000: Connection closed', 'relay.cannot-start', 0],
  ["with my VPN on, the agent can't connect", 'studio.access-off', 0],
  ['port 5000 is already in use', 'studio.access-off', -1],
  ['HTTP 401', 'studio.access-off', -1],
])('after "%s", a failure %s on this computer takes place %i', (text, id, place) => {
  const machine = {
    studio: { link: {} },
    findings: [{ id, status: 'fail', details: { reason: 'client.origin-header' } }],
    refusals: [],
  };
  expect(rankGroups(matchTopics(text), machine)[0].indexOf(id)).toBe(place);
});

test('a failure comes before a warning or a note that fits the same text', () => {
  const findings = [
    { id: 'client.port-mismatch', status: 'warn' },
    { id: 'studio.not-running', status: 'note' },
    { id: 'studio.access-off', status: 'fail' },
  ];
  const [ranked] = rankGroups(matchTopics('ECONNREFUSED'), { studio: { link: {} }, findings, refusals: [] });
  expect(ranked.slice(0, 3)).toEqual(['studio.access-off', 'client.port-mismatch', 'studio.not-running']);
});

test('of two errors in one paste, the one that is still failing comes first', () => {
  const machine = { studio: { link: {} }, findings: [{ id: 'client.token-stale', status: 'fail' }], refusals: [] };
  const ranked = rankGroups(matchTopics('listen EADDRINUSE\nMissing or wrong bearer token'), machine);
  expect(ranked.map(([first]) => first)).toEqual(['client.token-stale', 'port.in-use']);
});
