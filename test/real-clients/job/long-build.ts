import { clientOf } from '../../../src/clients/index.ts';
import { byTransport } from '../../../src/clients/tools/call-limit.ts';
import { editEntry } from './stage.ts';

/**
 * The tool-call timeout that tests give a client, to avoid waiting for its real one. It cannot be much shorter: some
 * clients also apply it to server startup, which is slow on a busy machine.
 */
const SHORT_LIMIT_MS = 10_000;
const MARGIN_MS = 2000;
/**
 * The shortest build in a `--slow` test run. It exceeds 300 s, because at 300 s Node's `fetch` times out and Kimi Code
 * repeats the tool call.
 */
const FULL_BUILD_MS = 330_000;

/**
 * Environment variables that set a client's default tool-call timeout. A timeout in the server entry overrides them.
 */
const DEFAULT_LIMIT_VARIABLES = {
  'claude-code': 'MCP_TOOL_TIMEOUT',
  codebuddy: 'MCP_TOOL_TIMEOUT',
  mcporter: 'MCPORTER_CALL_TIMEOUT',
};

/**
 * Prepares a test in which a game build takes longer than the client's tool-call timeout. Returns the build duration
 * and the client's environment variables. Without `--slow`, the timeout is shortened to 10 s.
 * The build should still succeed: `setup` gives an HTTP entry a longer timeout, and the relay answers `still working`
 * in time and delivers the result later through its `studio_wait` tool.
 */
export function outlastLimit(id, bench) {
  const { defaults, setting } = clientOf(id).toolUse?.callLimit ?? {};
  if (process.env.NARRALEAF_SLOW) {
    const limits = Object.values(byTransport(defaults)).filter((ms) => ms < 20 * 60_000);
    return { buildMs: Math.max(FULL_BUILD_MS, ...limits.map((ms) => ms + MARGIN_MS)), env: {} };
  }

  const buildMs = SHORT_LIMIT_MS + MARGIN_MS;
  const variable = DEFAULT_LIMIT_VARIABLES[id];
  if (variable) return { buildMs, env: { [variable]: String(SHORT_LIMIT_MS) } };
  if (!setting || bench.connection !== 'relay') throw new Error(`The limit of ${id} cannot be shortened. Use --slow.`);
  editEntry(bench, { [setting.key]: SHORT_LIMIT_MS / setting.unitMs });
  return { buildMs, env: {} };
}
