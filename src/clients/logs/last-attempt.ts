import type { Host } from '../../platform/host.ts';
import { readTail } from '../../platform/text-lines.ts';
import type { AppLog, FailureReason, LoggedServer, Meaning } from './app-log.ts';

const MAX_FILES = 4;
const TAIL_BYTES = 64 * 1024;
/** A log message is cut to this length before matching. The phrases that we look for all occur before the cut. */
const MAX_TEXT_LENGTH = 400;
/** A log line dated further in the future than this is skipped, because it comes from another clock or time zone. */
const MAX_FUTURE_MS = 60_000;
/** Error lines in an app's log that are at most this far apart describe the same failed connection attempt. */
const SAME_FAILURE_MS = 2000;
/** A failed connection older than this is ignored, as the user has probably stopped using that app. */
const MAX_FAILURE_AGE_MS = 7 * 24 * 3_600_000;

const MEANINGS: readonly Meaning[] = ['stopping', 'failed', 'connected', 'starting'];
const TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d/;

/** Maps a logged error to a reason; the first match wins. Most apps log the errors of Node.js or the MCP SDK as is. */
const REASONS: readonly (readonly [FailureReason, RegExp])[] = [
  ['not-found', /\bENOENT\b/],
  ['token-refused', /\bHTTP 401\b|\(401\)|Unauthorized|Authorization header|needs_?auth|OAuth authentication failed/i],
  ['unreachable', /ECONNREFUSED|ERR_CONNECTION_REFUSED|fetch failed|Unable to connect/],
  ['timed-out', /timed out|_TIMEOUT\b/],
  ['closed', /Connection closed|transport closed|\bexited\b|\bdisconnected\b/i],
];

/** An app's last attempt to connect to one server. Times are in milliseconds since 1970. */
export type Attempt =
  | { readonly outcome: 'connected' | 'pending'; readonly at: number }
  | {
      readonly outcome: 'failed';
      readonly at: number;
      /** When the connection attempt began, and so when the app read its MCP config. Equals `at` if not logged. */
      readonly startedAt: number;
      readonly reason: FailureReason;
    };

export function readLastAttempt(host: Host, log: AppLog, server: LoggedServer): Attempt | undefined {
  const [last] = [...new Set(log.files(host, server))]
    .flatMap((file) => {
      const info = host.files.info(file);
      return info?.kind === 'file' && info.size > 0 ? [{ file, modified: info.modified.getTime() }] : [];
    })
    .sort((a, b) => b.modified - a.modified)
    .slice(0, MAX_FILES)
    .flatMap(({ file }) => lastAttemptIn(host, log, file, server.name) ?? [])
    .sort((a, b) => b.at - a.at);
  return last?.outcome === 'failed' && host.now().getTime() - last.at > MAX_FAILURE_AGE_MS ? undefined : last;
}

function lastAttemptIn(host: Host, log: AppLog, file: string, name: string): Attempt | undefined {
  const latest = host.now().getTime() + MAX_FUTURE_MS;
  let attempt: Attempt | undefined;
  let startedAt: number | undefined;
  let isStopping = false;

  for (const line of readTail(host, file, TAIL_BYTES).lines) {
    const message = log.message(line.trim(), name);
    if (!message || !TIME.test(message.time)) continue;
    const text = message.text.slice(0, MAX_TEXT_LENGTH);
    const meaning = MEANINGS.find((each) => log.wording[each]?.test(text));
    const at = Date.parse(message.time.replace(' ', 'T'));
    if (!meaning || Number.isNaN(at) || at > latest) continue;

    if (meaning === 'stopping') {
      isStopping = true;
    } else if (meaning !== 'failed') {
      isStopping = false;
      if (meaning === 'starting') startedAt = at;
      attempt = { outcome: meaning === 'starting' ? 'pending' : 'connected', at };
    } else if (!isStopping) {
      let reason = reasonOf(text);
      if (attempt?.outcome === 'failed') {
        // An app may log one failure in several lines, as `spawn … ENOENT` and then `Server disconnected`. The first
        // line that names a cause is the one to report.
        const isSameFailure = at - attempt.at <= SAME_FAILURE_MS;
        if (!isSameFailure) startedAt = undefined;
        else if (attempt.reason !== 'unknown') reason = attempt.reason;
      }
      attempt = { outcome: 'failed', at, startedAt: startedAt ?? at, reason };
    }
  }
  return attempt;
}

function reasonOf(text: string): FailureReason {
  return REASONS.find(([, wording]) => wording.test(text))?.[0] ?? 'unknown';
}
