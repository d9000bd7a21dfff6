import { mayReachGit, type Evidence } from '../checks/evidence.ts';
import { relayObstacleAt } from '../checks/tools/relay-obstacle.ts';
import type { Client } from '../clients/client.ts';
import { commandWords, hasCommand } from '../clients/dialects/any.ts';
import type { ClientState } from '../clients/observe.ts';
import { mergesDefinitions } from '../clients/resolving/combine.ts';
import { fieldsOf, type Definition } from '../clients/resolving/definitions.ts';
import { mergedTransport } from '../clients/resolving/merged-transport.ts';
import { leadsToAnotherComputer } from '../clients/resolving/namesake.ts';
import { relayCommandIn } from '../clients/resolving/relay-launch.ts';
import type { Server } from '../clients/resolving/server.ts';
import { callLimitOf, MAX_CALL_MS } from '../clients/tools/call-limit.ts';
import { lostToolsOf } from '../clients/tools/cap.ts';
import { harmfulResultLimitOf } from '../clients/tools/result-limit.ts';
import { isTooOld } from '../clients/version.ts';
import type { Connection } from '../model/connection.ts';
import type { JsonObject } from '../model/json.ts';
import { BRIDGE_FLAG } from '../model/of-studio/link.ts';
import type { Situation } from './choose-connection.ts';

export function situationOf(
  state: ClientState,
  definition: Pick<Definition, 'source' | 'name'>,
  evidence: Evidence,
  server?: Server,
): Situation {
  const { source } = definition;
  const obstacle = relayObstacleAt(state, definition, evidence, server);
  // `cannot-run` means that this version of our relay failed to start in a test. If the config entry starts an older or
  // unknown version of the relay, ignore the failure: that version was not tested, and may work.
  const startsUntried = ['older', 'unknown'].includes(server?.launch?.relay?.copy ?? '');
  const noRelay = obstacle === 'cannot-run' && startsUntried ? undefined : obstacle;
  const current = server && !leadsToAnotherComputer(server.top.raw, evidence.link) ? connectionOf(server) : undefined;
  return {
    current,
    limitLiftedBy: server && current && limitLiftedBy(state, server, current, evidence, source.folder),
    http: source.runsOnWindows || noRelay === 'merged' ? 'required' : httpSupportForEntry(state, definition),
    isExposed: mayReachGit(evidence, source.target.file),
    hasBridge: evidence.executable !== undefined,
    noRelay,
  };
}

/**
 * The connection type (HTTP, stdio or relay) that a config entry uses, or was meant to use if the entry is invalid.
 * Undefined if the entry starts some other program, such as `mcp-remote`.
 */
export function connectionOf(server: Server): Connection | undefined {
  const { entry, launch } = server;
  if (launch?.relay) return 'relay';
  if (entry.kind === 'http') return entry.wrapper ? undefined : 'http';
  return launch?.isStudio || launch?.isBridge ? 'stdio' : connectionFromFields(fieldsOf(server));
}

export function connectionFromFields(raw: JsonObject): Connection | undefined {
  const words = commandWords(raw);
  if (relayCommandIn(words)) return 'relay';
  if (words.some((word) => word.includes(BRIDGE_FLAG))) return 'stdio';
  return !hasCommand(raw) && Object.keys(raw).some((key) => /ur[il]$/i.test(key)) ? 'http' : undefined;
}

/**
 * Returns the connection type that avoids an agent app's limit on call time, result size or tool count, if that limit
 * is too low for Studio. A time limit is ignored if we can raise it enough in the app's settings.
 */
export function limitLiftedBy(
  { reader, client }: ClientState,
  server: Server,
  current: Connection,
  { tools }: Evidence,
  folder?: string,
): Situation['limitLiftedBy'] {
  const cutsCalls = (transport: 'http' | 'stdio'): boolean =>
    (callLimitOf(reader, client, server, folder, transport)?.raisedMs ?? Infinity) <= MAX_CALL_MS;
  if (cutsCalls(current === 'http' ? 'http' : 'stdio')) return cutsCalls('stdio') ? 'relay' : 'stdio';
  const losesText =
    harmfulResultLimitOf(reader, client, server, folder) ?? lostToolsOf(reader, client, server, tools, folder);
  return losesText && 'relay';
}

export function declaredHttp({ dialect, toolUse }: Client): Situation['http'] {
  if (!dialect.http) return 'impossible';
  if (toolUse?.passedJob?.includes('http')) return 'passed';
  return dialect.prefersBridge ? 'doubtful' : 'possible';
}

function httpSupportForEntry(state: ClientState, definition: Pick<Definition, 'source' | 'name'>): Situation['http'] {
  if (isTooOld(state, 'http') || mergedTransport(state, definition) === 'stdio') return 'impossible';
  const declared = declaredHttp(state.client);
  return declared !== 'impossible' && inheritsCommand(state, definition) ? 'doubtful' : declared;
}

/**
 * Whether a server's config entry for one folder inherits a `command` key from its user-level entry. Some agent apps
 * reject the merged entry if it has both `command` and `url`.
 */
function inheritsCommand(
  { client, everywhere }: ClientState,
  { source, name }: Pick<Definition, 'source' | 'name'>,
): boolean {
  if (source.folder === undefined || !mergesDefinitions(client)) return false;
  return everywhere.servers.some((server) => server.name === name && hasCommand(fieldsOf(server)));
}
