import { faultsOf } from '../checks/entry/faults.ts';
import { mayReachGit, type Evidence } from '../checks/evidence.ts';
import type { ClientState } from '../clients/observe.ts';
import { refusedKeys, type Dialect } from '../clients/reading/dialect.ts';
import { mergesDefinitions } from '../clients/resolving/combine.ts';
import { fieldsOf, type Definition } from '../clients/resolving/definitions.ts';
import { leadsToAnotherComputer } from '../clients/resolving/namesake.ts';
import { isStudioEntry } from '../clients/resolving/recognise.ts';
import type { Server } from '../clients/resolving/server.ts';
import { toolFiltersOf, hasConnection, withoutKey } from '../clients/rewrite.ts';
import type { Source } from '../clients/source.ts';
import { callLimitOf } from '../clients/tools/call-limit.ts';
import { sameJson } from '../config-file/values.ts';
import type { Connection } from '../model/connection.ts';
import type { EditObject } from '../model/edit.ts';
import type { JsonObject } from '../model/json.ts';
import { SERVER_NAME } from '../model/of-studio/link.ts';
import { chooseConnection } from './choose-connection.ts';
import { rebuildEntry, type Obstacle } from './new-entry.ts';
import { asRelay, renewedRelay } from './relay-entry.ts';
import { relayWithinLimits } from './relay-flags.ts';
import { needsNewToken, repairedEntry } from './repaired-entry.ts';
import { situationOf } from './situation.ts';

export interface WantedEntry {
  readonly destination: Source;
  readonly transport?: Connection;
  readonly namedExecutable: boolean;
}

type ConnectStep =
  | { readonly kind: 'done' }
  /** Write `value` as the app's entry for Studio. `connection` (the transport) is set only for a rebuilt entry. */
  | {
      readonly kind: 'write';
      readonly definition: Definition;
      readonly value: EditObject;
      readonly connection?: Connection;
    }
  | { readonly kind: 'obstacle'; readonly obstacle: Obstacle };

/** The next config edit that `setup` needs to connect an app. The caller applies it and calls again, until `done`. */
export function connectStep(
  state: ClientState,
  server: Server | undefined,
  wanted: WantedEntry,
  evidence: Evidence,
): ConnectStep {
  const { client } = state;
  // Find the Studio server entry that our new entry would override, so that we can copy its tool filters.
  const replaced = mergesDefinitions(client)
    ? undefined
    : state.here.servers.find((each) => isStudioEntry(each, evidence.link));
  const filters = replaced ? toolFiltersOf(fieldsOf(replaced)) : {};
  const definition = server?.top ?? { source: wanted.destination, name: SERVER_NAME, raw: filters };
  const connection = connectionFor(state, definition, wanted, evidence, server);
  const rewrite = (): ConnectStep => rewriteStep(connection, state, definition, wanted, evidence);
  if (!server || leadsToAnotherComputer(definition.raw, evidence.link)) return rewrite();
  const { top, entry, launch } = server;
  const raw = fieldsOf(top);
  const switchKey = client.dialect.switchedOff?.(raw);
  if (switchKey !== undefined) return { kind: 'write', definition: top, value: withoutKey(raw, [switchKey]) };
  if (entry.kind === 'invalid' && server.definitions.length > 1 && isValidAlone(client.dialect, raw)) {
    return { kind: 'obstacle', obstacle: 'entry-conflict' };
  }
  if (connection === 'relay') return launch?.relay ? relayStep(state, server, wanted, evidence) : rewrite();

  const isKept =
    isAsWanted(server, connection, wanted, evidence) && hasConnection(raw) && !holdsExposedToken(top, evidence);
  if (!isKept) return rewrite();
  const [fault] = faultsOf(server, client.dialect, evidence.link);
  if (!fault) return timeoutStep(state, server, wanted);

  const isOwnDefinition = fault.definition.source.target.scope === top.source.target.scope;
  const value = isOwnDefinition ? repairedEntry(client, server, fault, evidence) : undefined;
  if (value) return { kind: 'write', definition: fault.definition, value };
  return fault.status === 'warn' ? timeoutStep(state, server, wanted) : rewrite();
}

export function connectionFor(
  state: ClientState,
  definition: Pick<Definition, 'source' | 'name'>,
  { transport }: WantedEntry,
  evidence: Evidence,
  server?: Server,
): Connection {
  const situation = situationOf(state, definition, evidence, server);
  // Stop using HTTP if Studio's token would have to be written into a config file that git could commit.
  const cannotStay =
    server && situation.isExposed && situation.current === 'http' && needsInlineToken(state, server, evidence);
  // If HTTP is requested but the app lacks it, use stdio, so that `setup --all --transport http` covers every app.
  const asked = transport === 'http' && !state.client.dialect.http ? 'stdio' : transport;
  return chooseConnection({ ...situation, asked, ...(cannotStay && { current: undefined }) });
}

function isAsWanted(
  { entry, launch }: Server,
  connection: 'http' | 'stdio',
  wanted: WantedEntry,
  evidence: Evidence,
): boolean {
  if (connection === 'http') {
    return entry.kind === 'http' && !entry.wrapper && !entry.computedUrl && entry.credential.kind !== 'computed';
  }
  if (entry.kind !== 'stdio' || !launch?.isBridge) return false;
  return !wanted.namedExecutable || launch.command === evidence.executable;
}

function needsInlineToken({ client }: ClientState, server: Server, evidence: Evidence): boolean {
  const { entry, top } = server;
  if (entry.kind !== 'http' || entry.computedUrl || entry.credential.kind === 'computed') return true;
  const faults = faultsOf(server, client.dialect, evidence.link);
  return (
    !hasConnection(top.raw) || holdsExposedToken(top, evidence) || faults.some((fault) => needsNewToken(server, fault))
  );
}

function rewriteStep(
  connection: Connection,
  state: ClientState,
  definition: Definition,
  { transport }: WantedEntry,
  evidence: Evidence,
): ConnectStep {
  const { value, obstacle } = rebuildEntry(connection, state, definition, evidence);
  if (value) return { kind: 'write', definition, value, connection };
  // Stdio may have been chosen only because HTTP would put the token in a file that git could commit. If stdio is
  // impossible because Studio's executable was not found, report `token-exposed` instead of `no-executable`: the user
  // can add the file to .gitignore and use HTTP.
  const isForGit = !transport && state.client.dialect.http && mayReachGit(evidence, definition.source.target.file);
  return { kind: 'obstacle', obstacle: obstacle === 'no-executable' && isForGit ? 'token-exposed' : obstacle };
}

function relayStep(state: ClientState, server: Server, wanted: WantedEntry, evidence: Evidence): ConnectStep {
  const { client } = state;
  const { top: definition } = server;
  const raw = fieldsOf(definition);
  const isFaulty = faultsOf(server, client.dialect, evidence.link).length > 0;
  if (isFaulty || wanted.transport || !hasConnection(raw)) {
    const value =
      (wanted.transport ? undefined : renewedRelay(client, raw, evidence)) ?? asRelay(client, raw, evidence);
    if (!value) return { kind: 'obstacle', obstacle: 'relay-unreachable' };
    if (isFaulty || !sameJson(value, raw)) return { kind: 'write', definition, value };
  }
  const value = relayWithinLimits(state, server, evidence, wanted.destination.folder);
  return value ? { kind: 'write', definition, value } : timeoutStep(state, server, wanted);
}

function timeoutStep({ reader, client }: ClientState, server: Server, { destination }: WantedEntry): ConnectStep {
  const raise = callLimitOf(reader, client, server, destination.folder)?.raise;
  return raise
    ? { kind: 'write', definition: server.top, value: { ...fieldsOf(server.top), ...raise } }
    : { kind: 'done' };
}

function isValidAlone(dialect: Dialect, raw: JsonObject): boolean {
  return dialect.transport(raw).kind !== 'invalid' && refusedKeys(dialect, raw).length === 0;
}

function holdsExposedToken({ source, raw }: Definition, evidence: Evidence): boolean {
  const token = evidence.link.token?.reveal();
  return token !== undefined && mayReachGit(evidence, source.target.file) && JSON.stringify(raw).includes(token);
}
