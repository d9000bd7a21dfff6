import { expect, test } from 'vitest';
import { countHistory } from '../../src/studio/log/history.ts';
import { parseLogLine } from '../../src/studio/log/line.ts';

const START = Date.parse('2026-12-01T00:00:00Z');
const CRASH = '[Crash] The previous session did not shut down cleanly. Anything it had not written to disk was lost.';
const READY = 'App is ready';
const SECOND = 'Another instance is already running; handing over to it.';
const listening = (port) => `[Agent] MCP endpoint listening on http://127.0.0.1:${port}/mcp`;

/** Counts the events in a Studio log made of `messages`. A number in that list means that many minutes pass. */
function historyOf(messages, start = START) {
  const history = countHistory(start);
  let at = START;
  for (const message of messages) {
    if (typeof message === 'number') at += message * 60_000;
    else history.add(parseLogLine(`${new Date(at).toISOString()} [INFO] [MainProcess] ${message}`));
  }
  return history.result();
}

test.each([
  ['a start after a crash', [READY, CRASH, READY], { starts: 2, uncleanExits: 1 }],
  ['a second launch, whose note of a crash is false', [READY, CRASH, SECOND, READY], { starts: 2 }],
  ['a note of a crash that no start follows', [READY, CRASH, 60, READY], { starts: 2 }],
  ['a restart on the same port', [listening(47219), listening(47219)], {}],
  ['a start on another port', [listening(47219), listening(47220)], { portChanges: 1 }],
  [
    'a move and a start there',
    [listening(47219), '[Agent] MCP endpoint moved to http://127.0.0.1:5000/mcp', listening(5000)],
    { portChanges: 1 },
  ],
  ['a new token', ['[Agent] Token replaced; clients with the old one are no longer let in'], { tokenChanges: 1 }],
  [
    'ports that could not be opened',
    [
      '[Agent] MCP endpoint could not start on port 47219: listen EADDRINUSE',
      '[Agent] Port 5000 cannot be used (listen EACCES); the endpoint stays where it was',
    ],
    { failedBinds: 2 },
  ],
])('%s is counted for what it is', (_, messages, counts) => {
  expect(historyOf(messages)).toEqual({ since: new Date(START).toISOString(), ...counts });
});

test('older lines are not counted, but still tell the port', () => {
  const start = START + 60_000;
  expect(historyOf([READY, listening(54080), 5, READY, listening(47219)], start)).toEqual({
    since: new Date(start).toISOString(),
    starts: 1,
    portChanges: 1,
  });
});

test('an empty log has no history', () => {
  expect(historyOf([])).toBeUndefined();
});
