import { expect } from 'vitest';

const FAILURE =
  /fail|error|invalid|corrupt|ignored|disconnected|disabled|needs.auth|requires auth|not logged in|no mcp/i;
const ABOUT_SERVERS = /narraleaf|mcp|config|settings/i;

/**
 * Asserts that `narraleaf explain`, given a client's output, lists `cause` among its first two answers. Asserts nothing
 * if the output shows no failure, because some clients fail silently.
 */
export async function expectExplained(home, output, cause, place = {}) {
  // Some clients print JSON events. Keep only those about MCP servers, which is what a user would give `explain`.
  const lines = output.split('\n').filter((line) => !/^\{"\w+":/.test(line) || /narraleaf|configWarning/.test(line));
  // Drop Codex's unrelated warning that bubblewrap, its sandbox program, is not on the test's PATH.
  const message = lines.filter((line) => !line.includes('bubblewrap')).join('\n');
  if (!FAILURE.test(message.replaceAll(/"\w+":\s*(?:null|false|\[\])/g, '')) || !ABOUT_SERVERS.test(message)) return;
  await expectExplainedAs(home, message, cause, place);
}

export async function expectExplainedAs(home, message, cause, place = {}) {
  const { json } = await home.run(['explain', '--json'], { ...place, input: message });
  const answers = json.matches.slice(0, 2).map(({ id }) => id);
  expect({ message, answers }).toEqual({ message, answers: expect.arrayContaining([cause]) });
}
