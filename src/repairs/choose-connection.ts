import type { Connection, RelayObstacle } from '../model/connection.ts';

/** The facts that decide whether an app connects to Studio by HTTP, by Studio's stdio bridge or by our relay. */
export interface Situation {
  readonly asked?: Connection;
  /** Prefer a connection type that survives a new token, port or Studio version. The interactive guide sets this. */
  readonly lasting?: boolean;
  /**
   * The connection type in the app's existing config entry. Absent if there is no entry yet, or if the entry connects
   * through a third-party program such as `mcp-remote`.
   */
  readonly current?: Connection;
  /**
   * Set when the app's timeout, result size limit or tool count limit is a problem with the current connection type. It
   * names the connection type that would avoid that limit.
   */
  readonly limitLiftedBy?: 'stdio' | 'relay';
  /**
   * How well connecting over HTTP works for this agent app and config file. `passed`: the real app passed our
   * end-to-end test over HTTP. `doubtful`: HTTP is less sure to work than having the app start a stdio server.
   * `required`: a stdio server cannot work here, so only HTTP can.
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
