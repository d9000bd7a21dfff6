import { faultsOf } from '../checks/entry/faults.ts';
import { wouldExpose, type Evidence } from '../checks/evidence.ts';
import { hasCommand } from '../clients/dialects/any.ts';
import type { ClientState } from '../clients/observe.ts';
import { refusedKeys } from '../clients/reading/dialect.ts';
import { mergesDefinitions } from '../clients/resolving/combine.ts';
import { fieldsOf, type Definition } from '../clients/resolving/definitions.ts';
import { isOurs } from '../clients/resolving/recognise.ts';
import type { Server } from '../clients/resolving/server.ts';
import { filtersOf, hasConnection, withoutKey } from '../clients/rewrite.ts';
import type { Source } from '../clients/source.ts';
import { callLimitOf } from '../clients/tools/call-limit.ts';
import { isTooOld } from '../clients/version.ts';
import { sameJson } from '../config-file/values.ts';
import type { EditObject } from '../model/edit.ts';
import type { JsonObject } from '../model/json.ts';
import { SERVER_NAME } from '../model/of-studio/link.ts';
import { withCallLimit } from './call-limit.ts';
import { mergedTransport } from './merged-transport.ts';
import { asRelay, renewedRelay } from './relay-entry.ts';
import { asBridge, repairedEntry, withInlineToken } from './repaired-entry.ts';

export interface WantedEntry {
  readonly destination: Source;
  /** The `--transport` flag. Without it, an existing bridge or relay is kept, and a new entry uses HTTP if possible. */
  readonly transport?: 'http' | 'stdio' | 'relay';
  /** The author named Studio's executable, so a bridge must use that one. */
  readonly namedExecutable: boolean;
}

/** Why no working entry can be written. */
export type Obstacle = 'no-token' | 'no-executable' | 'token-exposed' | 'entry-conflict' | 'relay-unreachable';

type ConnectStep =
  | { readonly kind: 'done' }
  | { readonly kind: 'write'; readonly definition: Definition; readonly value: EditObject }
  | { readonly kind: 'obstacle'; readonly obstacle: Obstacle };

/** The next change towards the wanted entry. The caller applies the change and asks again, until the step is `done`. */
export function connectStep(
  state: ClientState,
  server: Server | undefined,
  wanted: WantedEntry,
  evidence: Evidence,
): ConnectStep {
  const { client } = state;
  // A new folder-level entry replaces a wider entry, so it must keep hiding the tools that the wider entry hides.
  const replaced = mergesDefinitions(client)
    ? undefined
    : state.here.servers.find((each) => isOurs(each, evidence.link));
  const blank = { source: wanted.destination, name: SERVER_NAME, raw: replaced ? filtersOf(fieldsOf(replaced)) : {} };
  if (!server) return (wanted.transport === 'relay' ? relayStep : rewrite)(state, blank, wanted, evidence);
  const { top, entry, launch } = server;
  const raw = fieldsOf(top);
  const switchKey = client.dialect.switchedOff?.(raw);
  if (switchKey !== undefined) return { kind: 'write', definition: top, value: withoutKey(raw, [switchKey]) };

  if (wanted.transport === 'relay' || (launch?.relay && !wanted.transport && !evidence.behindWsl))
    return relayStep(state, top, wanted, evidence, server);

  const wantsBridge =
    wanted.transport === 'stdio' || !client.dialect.http || (launch?.isBridge === true && !wanted.transport);
  const isAsWanted = wantsBridge
    ? entry.kind === 'stdio' && launch?.isBridge && !(wanted.namedExecutable && launch.command !== evidence.executable)
    : entry.kind === 'http' &&
      !entry.wrapper &&
      !entry.computedUrl &&
      entry.credential.kind !== 'computed' &&
      !evidence.behindWsl;
  const [fault] = faultsOf(server, client.dialect, evidence.link);
  if (entry.kind === 'invalid' && server.definitions.length > 1 && isValidAlone(state, top)) {
    return { kind: 'obstacle', obstacle: 'entry-conflict' };
  }
  if (!isAsWanted || !hasConnection(raw) || holdsExposedToken(top, evidence))
    return rewrite(state, top, wanted, evidence);
  if (!fault) return limitStep(state, server, wanted);

  const isOwnDefinition = fault.definition.source.target.scope === top.source.target.scope;
  const value = isOwnDefinition ? repairedEntry(client, server, fault, evidence) : undefined;
  if (value && (wanted.transport !== 'http' || !hasCommand(value)))
    return { kind: 'write', definition: fault.definition, value };
  return fault.status === 'warn' ? limitStep(state, server, wanted) : rewrite(state, top, wanted, evidence);
}

/**
 * The next step for a relay entry. `--transport relay` resets the relay's flags; otherwise the author's flags are kept.
 */
function relayStep(
  state: ClientState,
  definition: Definition,
  wanted: WantedEntry,
  evidence: Evidence,
  server?: Server,
): ConnectStep {
  if (mergedTransport(state, definition) === 'http') return { kind: 'obstacle', obstacle: 'entry-conflict' };
  const raw = fieldsOf(definition);
  const isFaulty = !server || faultsOf(server, state.client.dialect, evidence.link).length > 0;
  if (server && !isFaulty && !wanted.transport) return limitStep(state, server, wanted);
  const value =
    (wanted.transport ? undefined : renewedRelay(state.client, raw, evidence)) ?? asRelay(state.client, raw, evidence);
  if (!value) return { kind: 'obstacle', obstacle: 'relay-unreachable' };
  return isFaulty || !sameJson(value, raw) ? { kind: 'write', definition, value } : { kind: 'done' };
}

/** The last step for an entry that connects: raising the client's timeout to cover Studio's longest call. */
function limitStep({ reader, client }: ClientState, server: Server, { destination }: WantedEntry): ConnectStep {
  const raise = callLimitOf(reader, client, server, destination.folder)?.raise;
  return raise
    ? { kind: 'write', definition: server.top, value: { ...fieldsOf(server.top), ...raise } }
    : { kind: 'done' };
}

/** Writes the entry anew, and keeps only the author's own keys and headers. */
function rewrite(state: ClientState, definition: Definition, wanted: WantedEntry, evidence: Evidence): ConnectStep {
  const { client } = state;
  const required = mergedTransport(state, definition);
  const transport = wanted.transport ?? required;
  if (required && transport !== required) return { kind: 'obstacle', obstacle: 'entry-conflict' };
  const raw = (client.dialect.keys.overrides ?? []).reduce<JsonObject>(
    (rest, key) => withoutKey(rest, [key]),
    fieldsOf(definition),
  );
  const isExposed = wouldExpose(evidence, definition.source.target.file);
  const needsBridge = transport === 'stdio' || !client.dialect.http;
  const prefersBridge = !transport && (isExposed || evidence.behindWsl || isTooOld(state, 'http'));
  const suitsBridge = !transport && client.dialect.prefersBridge && evidence.executable !== undefined;
  const value =
    needsBridge || prefersBridge || suitsBridge
      ? asBridge(client, raw, evidence)
      : isExposed
        ? undefined
        : withInlineToken(client, raw, evidence);
  if (value) return { kind: 'write', definition, value: withCallLimit(state, definition, value, evidence.link) };
  if (needsBridge) return { kind: 'obstacle', obstacle: 'no-executable' };
  return { kind: 'obstacle', obstacle: isExposed ? 'token-exposed' : prefersBridge ? 'no-executable' : 'no-token' };
}

/**
 * Whether a definition is a complete, valid entry by itself. If so, a lower-priority definition is what breaks the
 * merge.
 */
function isValidAlone({ client }: ClientState, definition: Definition): boolean {
  return (
    client.dialect.transport(fieldsOf(definition)).kind !== 'invalid' &&
    refusedKeys(client.dialect, fieldsOf(definition)).length === 0
  );
}

function holdsExposedToken({ source, raw }: Definition, evidence: Evidence): boolean {
  const token = evidence.link.token?.reveal();
  return token !== undefined && wouldExpose(evidence, source.target.file) && JSON.stringify(raw).includes(token);
}
