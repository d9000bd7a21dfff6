import type { Evidence } from '../checks/evidence.ts';
import type { ClientState } from '../clients/observe.ts';
import { fieldsOf, type Definition } from '../clients/resolving/definitions.ts';
import type { Server } from '../clients/resolving/server.ts';
import { hasConnection } from '../clients/rewrite.ts';
import type { ClientId } from '../model/client-id.ts';
import type { Fix } from '../model/edit.ts';
import { withCallLimit } from './call-limit.ts';
import { replaceFix } from './fixes.ts';
import { mergedTransport } from './merged-transport.ts';
import { asRelay } from './relay-entry.ts';
import { asBridge } from './repaired-entry.ts';

/** Moves an entry to Studio's bridge. `optional` means that calls also work without the move. */
export function bridgeFix(state: ClientState, server: Server, evidence: Evidence, optional = false): Fix | undefined {
  const { client, id } = state;
  const hasAddress = (each: Definition): boolean => client.dialect.keys.address.some((key) => key in fieldsOf(each));
  const definition = server.definitions.findLast(hasAddress) ?? server.top;
  const bridge = asBridge(client, fieldsOf(definition), evidence);
  const value = bridge && withCallLimit(state, definition, bridge, evidence.link);
  return replaceFix(state, definition, value, { kind: 'use-bridge', client: id, ...(optional && { optional }) });
}

/** Moves an entry to the relay, or gives a relay entry the flags that its client needs. */
export function relayFix(state: ClientState, server: Server, evidence: Evidence, optional = false): Fix | undefined {
  const definition = server.definitions.findLast(({ raw }) => hasConnection(raw)) ?? server.top;
  const value =
    mergedTransport(state, definition) === 'http' ? undefined : asRelay(state.client, fieldsOf(definition), evidence);
  return replaceFix(state, definition, value, { kind: 'use-relay', client: state.id, ...(optional && { optional }) });
}

/** The client that a fix moves to the bridge or the relay, as a list that is empty for any other fix. */
export function switchedClients(fix: Fix | undefined): ClientId[] {
  const consent = fix?.kind === 'edit' ? fix.consent : undefined;
  return consent?.kind === 'use-bridge' || consent?.kind === 'use-relay' ? [consent.client] : [];
}
