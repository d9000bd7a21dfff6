import { expect } from 'vitest';

const FAILURE =
  /fail|error|invalid|corrupt|ignored|disconnected|disabled|needs.auth|requires auth|not logged in|no mcp/i;
const ABOUT_SERVERS = /narraleaf|mcp|config|settings/i;

/** When the client printed a failure, `explain` has `cause` among its first two answers. Some clients print nothing. */
export async function expectExplained(home, output, cause, place = {}) {
  // Some clients print JSON events. Keep only those about MCP servers, which is what a user would give `explain`.
  const lines = output.split('\n').filter((line) => !/^\{"\w+":/.test(line) || /narraleaf|configWarning/.test(line));
  // Codex also warns that the throw-away PATH lacks its sandbox.
  const message = lines.filter((line) => !line.includes('bubblewrap')).join('\n');
  if (!FAILURE.test(message.replaceAll(/"\w+":\s*(?:null|false|\[\])/g, '')) || !ABOUT_SERVERS.test(message)) return;
  await expectExplainedAs(home, message, cause, place);
}

export async function expectExplainedAs(home, message, cause, place = {}) {
  const { json } = await home.run(['explain', '--json'], { ...place, input: message });
  const answers = json.matches.slice(0, 2).map(({ id }) => id);
  expect({ message, answers }).toEqual({ message, answers: expect.arrayContaining([cause]) });
}
