import type { Connection, RelayObstacle } from '../model/connection.ts';

export interface Situation {
  readonly asked?: Connection;
  /** True to prefer a connection that keeps working when Studio's token, port or version changes. */
  readonly lasting?: boolean;
  /**
   * The connection type in the app's existing config entry. Absent if there is no entry yet, or if the entry connects
   * through a third-party program such as `mcp-remote`.
   */
  readonly current?: Connection;
  /** The connection to switch to, if the app's limit on call time, result size or tool count is too low for Studio. */
  readonly limitLiftedBy?: 'stdio' | 'relay';
  /**
   * How well HTTP works for this agent app and config file:
   * - `required`: stdio cannot work.
   * - `passed`: the real app passed our end-to-end test over HTTP.
   * - `doubtful`: stdio is more likely to work.
   */
  readonly http: 'required' | 'passed' | 'possible' | 'doubtful' | 'impossible';
  readonly isExposed?: boolean;
  readonly hasBridge: boolean;
  readonly noRelay?: RelayObstacle;
}

/** Chooses how an app connects to Studio: HTTP, stdio or the relay. docs/relay.md explains these rules to users. */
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

  // With no relay available, prefer stdio to HTTP: stdio needs no token, and many apps allow it a longer timeout.
  if (usable === 'stdio' || http === 'impossible') return 'stdio';
  const gainsNothing = usable === 'http' && !lasting && limitLiftedBy !== 'stdio';
  return hasBridge && !gainsNothing ? 'stdio' : 'http';
}
