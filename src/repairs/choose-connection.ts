import type { Connection, RelayObstacle } from '../model/connection.ts';

/** All that the choice of a connection depends on. `situationOf` gathers it for a client's entry. */
export interface Situation {
  /** The `--transport` flag. */
  readonly asked?: Connection;
  /** True on the guided path, whose users want a connection that no new token, port or update can break. */
  readonly lasting?: boolean;
  /** The connection of the entry that exists. Absent for a new entry, and for one that reaches Studio in some other way. */
  readonly current?: Connection;
  /** Set if a known limit of `current` breaks the job: `stdio` if the bridge would end a timeout, or else `relay`. */
  readonly limitLiftedBy?: 'stdio' | 'relay';
  /**
   * How HTTP fares for this app in this file. `passed`: the app has done the whole job over HTTP. `doubtful`: we are
   * less sure of the app's HTTP entry than of a command. `required`: a command cannot work here.
   */
  readonly http: 'required' | 'passed' | 'possible' | 'doubtful' | 'impossible';
  /** Git may pick the file up, so no token can be written to it. */
  readonly isExposed?: boolean;
  /** Studio's executable, which the bridge starts, was found. */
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

  // Without the relay, the bridge is next best: it holds no token, and many apps wait longer for it than for HTTP.
  if (usable === 'stdio' || http === 'impossible') return 'stdio';
  const gainsNothing = usable === 'http' && !lasting && limitLiftedBy !== 'stdio';
  return hasBridge && !gainsNothing ? 'stdio' : 'http';
}
