import type { Happening, LogLine, StartFailure } from './event.ts';

// An entry of main.log is `<ISO time> [<LEVEL>] [MainProcess] <message>`, and a message may span lines.
const HEADER = /(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z|[+-]\d\d:\d\d)) \[[A-Z]+\] \[[^\]]{1,60}\] ?/g;
const CONTINUATION = /^(?:\s|$|[)\]}]|Caused by\b|[\w.]*(?:Error|Exception)\b)/;
const AGENT = '[Agent] ';
/** Log messages are cut to this length before parsing. None that we need is longer. */
const MAX_MESSAGE_LENGTH = 2000;

const CALL = /^(.{1,200}?) ([a-z][a-z\d_]*) in (\d+(?:\.\d+)?)ms(?: \((.*)\))?$/;
const CONNECTED = /^(.*) connected \(protocol [^()]*\)$/;
const SERVING = /^MCP endpoint (listening on|moved to) \S*?(?::(\d+)\/\S*)?(?:,|$)/;
const START_FAILED = /^MCP endpoint could not start(?: on port (\d+))?:/;
const MOVE_FAILED = /^Port (\d+) cannot be used/;
const IGNORED_MESSAGE =
  /^(?:(?:Write|Full) access withdrawn|Plugin tools switched off for|Ignored reported agent tools|Server error:|\S+ failed:|Created project |(?:Installed|Exported|Wrote) the agent skill |Could not |The folder access dialog failed:)|did not answer agent calls in time$/;

const LAUNCH_STEPS = [
  ['App is ready', 'ready'],
  ['[Crash] The previous session did not', 'crash-noted'],
  ['Another instance is already running', 'handed-over'],
] as const;

export function parseLogLine(line: string): LogLine {
  const header = lastHeader(line);
  if (!header) return CONTINUATION.test(line) ? {} : { unreadable: true };
  const at = Date.parse(header[1] ?? '');
  if (Number.isNaN(at)) return { unreadable: true };

  const message = line.slice(header.index + header[0].length).trimEnd();
  const happening = message.startsWith(AGENT)
    ? parseMessage(message.slice(AGENT.length, MAX_MESSAGE_LENGTH))
    : 'ignored';
  const wasCutOff = header.index > 0 && line.slice(0, header.index).trim() !== '';
  const launch = happening === 'ignored' ? LAUNCH_STEPS.find(([start]) => message.startsWith(start))?.[1] : undefined;
  const opened = launch === 'ready' ? ({ at, kind: 'opened' } as const) : undefined;
  const event = typeof happening === 'object' ? { at, ...happening } : opened;
  return happening === undefined || wasCutOff ? { at, event, launch, unreadable: true } : { at, event, launch };
}

/** Finds the last entry header in a line: after a crash mid-line, Studio appends the next entry to the same line. */
function lastHeader(line: string): RegExpExecArray | undefined {
  let last: RegExpExecArray | undefined;
  for (let found = HEADER.exec(line); found; found = HEADER.exec(line)) last = found;
  return last;
}

function parseMessage(message: string): Happening | 'ignored' | undefined {
  const connected = CONNECTED.exec(message);
  if (connected) return { kind: 'connected', client: connected[1] === 'A client' ? undefined : connected[1] };
  if (IGNORED_MESSAGE.test(message)) return 'ignored';
  const [, tool, outcome, ms, client] = CALL.exec(message) ?? [];
  if (tool) return { kind: 'call', tool, client, ms: Number(ms), code: outcome === 'ok' ? undefined : outcome };
  return parseEndpointMessage(message) ?? parseConsentMessage(message);
}

function parseEndpointMessage(message: string): Happening | undefined {
  if (message.startsWith('MCP endpoint stopped')) return { kind: 'stopped' };
  const serving = SERVING.exec(message);
  if (serving) return { kind: serving[1] === 'moved to' ? 'moved' : 'started', port: toPort(serving[2]) };
  const start = START_FAILED.exec(message);
  const failure = start ?? MOVE_FAILED.exec(message);
  if (!failure) return undefined;
  const port = toPort(failure[1] ?? /127\.0\.0\.1:(\d+)/.exec(message)?.[1]);
  return { kind: start ? 'start-failed' : 'move-failed', port, cause: causeOf(message) };
}

function parseConsentMessage(message: string): Happening | undefined {
  if (message.startsWith('Token replaced')) return { kind: 'token-replaced' };
  if (/^(?:Write|Full) access allowed/.test(message)) return { kind: 'writes-allowed' };
  return message.startsWith('The author allowed agents to read') ? { kind: 'folder-allowed' } : undefined;
}

function causeOf(message: string): StartFailure {
  if (message.includes('EADDRINUSE')) return 'in-use';
  return message.includes('EACCES') ? 'reserved' : 'other';
}

function toPort(digits: string | undefined): number | undefined {
  return digits === undefined ? undefined : Number(digits);
}
