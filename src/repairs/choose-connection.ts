import type { Connection, RelayObstacle } from '../model/connection.ts';

/** The facts that decide whether an app connects to Studio by HTTP, by Studio's stdio bridge or by our relay. */
export interface Situation {
  readonly asked?: Connection;
  /** True in the interactive guide, which prefers a connection that survives a new token, port or Studio update. */
  readonly lasting?: boolean;
  /** How the app's existing entry connects. Absent for a new entry, or one that uses a tool such as `mcp-remote`. */
  readonly current?: Connection;
  /** The connection that would avoid a client limit (timeout, result size, tool count) that `current` runs into. */
  readonly limitLiftedBy?: 'stdio' | 'relay';
  /**
   * How well HTTP works for this app and config file. `passed`: the real app passed our end-to-end test over HTTP.
   * `doubtful`: we are less sure of its HTTP entry than of a command. `required`: a command cannot work here.
   */
  readonly http: 'required' | 'passed' | 'possible' | 'doubtful' | 'impossible';
  /** The config file could be committed to git, so no token may be written to it. */
  readonly isExposed?: boolean;
  /** True if we found Studio's executable, which is needed to connect through Studio's stdio bridge. */
  readonly hasBridge: boolean;
  readonly noRelay?: RelayObstacle;
}

/** The one place that decides how an app reaches Studio. docs/relay.md gives the same rules for users. */
export function chooseConnection(situation: Situation): Connection {
  const { asked, lasting, current, limitLiftedBy, http, isExposed, hasBridge, noRelay } = situation;
  if (asked) return asked;
  if (http === 'required') return 'http';
  if (noRelay === 'wsl') return 'stdio';

  const usable = current === 'http' && http === 'impossible' ? undefined : current;
  if (noRelay === 'shared-file') {
    const needsBridge = isExposed || http === 'impossible' || (http === 'doubtful' && hasBridge);
    return usable ?? (needsBridge ? 'stdio' : 'http');
  }

  if (!lasting && usable && !limitLiftedBy && !(usable === 'relay' && noRelay)) return usable;
  if (!lasting && !usable && http === 'passed') return 'http';
  if (!noRelay) return 'relay';

  // Without the relay, prefer Studio's stdio bridge: it needs no token, and many apps time out later than on HTTP.
  if (usable === 'stdio' || http === 'impossible') return 'stdio';
  const gainsNothing = usable === 'http' && !lasting && limitLiftedBy !== 'stdio';
  return hasBridge && !gainsNothing ? 'stdio' : 'http';
}
