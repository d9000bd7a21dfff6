import { describe, expect, test } from 'vitest';
import { makeHome } from '../support/home.ts';
import { FORMS, holding, layOut } from '../support/scenario.ts';
import { ourToolVerdict, TOOLS } from '../support/tool-verdict.ts';
import { TOOL_USE_ROWS } from './observed/tool-use/index.ts';

/** These tests open no connection, so the port and token are arbitrary. */
const FACTS = { PORT: 20_001, TOKEN: 'Kq3vXw9LmT2pRz7YbN4cHd8FgJ5sAe1UoWi6Bt0MnCx', STUDIO: process.execPath };

function look(id, scenario) {
  const home = makeHome();
  return ourToolVerdict(home, id, layOut(home, scenario, FACTS), FACTS);
}

// Skipped on Windows: the expected results were recorded from real clients on Linux, and Windows differs in path
// separators and in ignoring the case of variable names.
describe.skipIf(process.platform === 'win32')('as the real client was seen to', () => {
  test.each(TOOL_USE_ROWS)(
    'we agree with $client about $title',
    ({ client, scenario, offered, tool, verdict, failure, isOffHere }) => {
      const { verdicts, findings } = look(client, scenario);
      const having = (status) => findings.filter((each) => each.status === status).map(({ id }) => id);
      // If the tools are hidden only in some folders, expect no `fail` finding: the agent still works in other folders.
      const isForOneFolder = findings.some(({ id, details }) => id === 'client.tools-hidden' && details.folders);
      expect({
        offered: Object.keys(verdicts).filter((name) => verdicts[name] !== 'hidden'),
        verdict: verdicts[tool],
        failures: having('fail'),
        saysHidden: findings.some(({ id }) => id === 'client.tools-hidden'),
      }).toEqual({
        offered,
        verdict,
        failures: failure && !isForOneFolder ? [failure] : [],
        saysHidden: failure ? failure === 'client.tools-hidden' : !isOffHere && offered.length < TOOLS.length,
      });
    },
  );

  const WHOLE = 'MCP_TOOL_TIMEOUT';
  const IDLE = 'CLAUDE_CODE_MCP_TOOL_IDLE_TIMEOUT';
  test.each([
    ['claude-code', 'http', {}, {}, 60_000],
    ['claude-code', 'http', { timeout: 1000 }, {}, 1000],
    ['claude-code', 'http', { timeout: 500 }, {}, 60_000],
    ['claude-code', 'http', {}, { [WHOLE]: '120000' }, 120_000],
    ['claude-code', 'http', {}, { [WHOLE]: '1260000' }, 300_000],
    ['claude-code', 'http', { timeout: 1_260_000 }, { [WHOLE]: '1000', [IDLE]: '2000' }, 1_260_000],
    ['claude-code', 'bridge', {}, {}, 1_800_000],
    ['claude-code', 'bridge', { timeout: 1260 }, {}, 1260],
    ['claude-code', 'bridge', {}, { [WHOLE]: '500' }, 1000],
    ['claude-code', 'bridge', {}, { [IDLE]: '30000' }, 30_000],
    ['codex', 'http', {}, {}, 300_000],
    ['codex', 'http', { tool_timeout_sec: 0 }, {}, 0],
    ['codex', 'bridge', { tool_timeout_sec: 1260 }, {}, 1_260_000],
    ['opencode', 'http', {}, {}, 60_000],
    ['opencode', 'http', { timeout: 1_260_000 }, {}, 350_000],
    ['opencode', 'http', { timeout: { execution: 2000 } }, {}, 60_000],
    ['opencode', 'bridge', {}, { OPENCODE_CONFIG_CONTENT: '{"experimental":{"mcp_timeout":2000}}' }, 2000],
    ['opencode', 'bridge', { timeout: 1_260_000 }, {}, 1_260_000],
    ['gemini', 'http', { timeout: 1_260_000 }, {}, 60_000],
    ['gemini', 'http', { timeout: 60 }, {}, 60],
    ['gemini', 'bridge', {}, {}, 600_000],
    ['copilot', 'http', {}, {}, 180_000],
    ['copilot', 'bridge', {}, {}, 180_000],
    ['copilot', 'http', { timeout: 1_260_000 }, {}, 1_260_000],
  ])('%s over %s with %j and the variables %j waits %i ms', (client, form, keys, env, expected) => {
    const { user, http, bridge } = FORMS[client];
    const entry = { ...(form === 'http' ? http() : bridge), ...keys };
    expect(look(client, { files: { [user]: holding(client, entry) }, env }).limitMs).toBe(expected);
  });
});
