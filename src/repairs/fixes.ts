import type { Subject } from '../checks/check.ts';
import type { Fault } from '../checks/entry/fault.ts';
import type { Evidence } from '../checks/evidence.ts';
import { hasCommand } from '../clients/dialects/any.ts';
import { callLimitOf } from '../clients/tools/call-limit.ts';
import type { ClientState } from '../clients/observe.ts';
import { fieldsOf, pathOf, type Definition } from '../clients/resolving/definitions.ts';
import { leadsToAnotherComputer } from '../clients/resolving/namesake.ts';
import type { Server } from '../clients/resolving/server.ts';
import { withoutConnection } from '../clients/rewrite.ts';
import { isWritable } from '../clients/source.ts';
import type { Connection } from '../model/connection.ts';
import type { Consent, Edit, EditObject, Fix } from '../model/edit.ts';
import type { JsonObject } from '../model/json.ts';
import { SERVER_NAME } from '../model/of-studio/link.ts';
import { chooseConnection } from './choose-connection.ts';
import { installedRelay } from './installed-relay.ts';
import { entryOver } from './new-entry.ts';
import { renewedRelay } from './relay-entry.ts';
import { needsNewToken, repairedEntry } from './repaired-entry.ts';
import { connectionIn, situationOf } from './situation.ts';

/**
 * The most entries that are removed with the client's own command, which rewrites the whole file each time. More
 * entries are removed in one direct edit.
 */
const MAX_COMMANDS = 20;

/** Repairs the config entry that causes `fault`, keeping its connection type (HTTP, stdio or relay) if possible. */
export function rewriteFix(state: ClientState, server: Server, fault: Fault, evidence: Evidence): Fix | undefined {
  const { definition } = fault;
  if (leadsToAnotherComputer(definition.raw, evidence.link)) {
    const to = chooseConnection({ ...situationOf(state, definition, evidence), asked: flagFor(state, evidence) });
    return replaceFix(state, definition, entryOver(to, state, definition, evidence).value);
  }
  const repaired = repairedEntry(state.client, server, fault, evidence);
  // From WSL behind NAT, HTTP cannot reach Studio whatever the URL and token. Only Studio's stdio bridge can.
  if (evidence.behindWsl && !definition.source.runsOnWindows && !(repaired && hasCommand(repaired)))
    return replaceFix(state, definition, entryOver('stdio', state, definition, evidence).value);
  const consent = inlineConsent(state, [fault], repaired);
  const situation = situationOf(state, definition, evidence, server);
  // Keep the connection type if the repair works. A client limit that needs another type is fixed separately, later.
  const isFine = repaired && !consent && situation.current && !(situation.current === 'relay' && evidence.relayFails);
  if (isFine) return replaceFix(state, definition, repaired);

  const cannotStay = situation.isExposed && needsNewToken(server, fault);
  const current = cannotStay ? undefined : situation.current;
  const to = chooseConnection({
    ...situation,
    current,
    asked: evidence.transportFlag === 'http' && current && current !== 'http' ? current : flagFor(state, evidence),
  });
  // For HTTP, use `repaired` and do not rebuild the entry, so that its token is kept and checked in the next pass.
  const stays = to === current || (to === 'http' && current !== 'relay') || isAnotherClients(definition);
  const moved = stays ? undefined : entryOver(to, state, definition, evidence).value;
  return moved ? replaceFix(state, definition, moved) : replaceFix(state, definition, repaired, consent);
}

/** The connection that `doctor --fix --transport` asks for. Undefined if it is HTTP and the client has no HTTP. */
function flagFor({ client }: ClientState, { transportFlag }: Evidence): Connection | undefined {
  return transportFlag === 'http' && !client.dialect.http ? undefined : transportFlag;
}

/** Whether the entry is in another client's own config, which this client also reads. Project files count as shared. */
export function isAnotherClients({ source }: Definition): boolean {
  return source.borrowed === true && source.target.scope !== 'project';
}

/** The consent needed to write a token into the entry when the stale token came from a variable or a file. */
function inlineConsent({ id }: ClientState, faults: readonly Fault[], value?: EditObject): Consent | undefined {
  const stale = faults.find((fault) => fault.id === 'client.token-stale');
  const source = stale?.details.variable ?? stale?.details.tokenFile;
  // An entry with a command gets no token, so there is nothing to agree to.
  return source === undefined || (value && hasCommand(value))
    ? undefined
    : { kind: 'inline-token', client: id, source };
}

export function replaceFix(
  state: ClientState,
  definition: Definition,
  value: EditObject | undefined,
  consent?: Consent,
): Fix | undefined {
  if (!value || !isWritable(definition.source) || definition.source.imported) return undefined;
  const edits: Edit[] = [
    { kind: 'set', target: definition.source.target, path: pathOf(definition), value },
    ...state.afterRewrite,
  ];
  return { kind: 'edit', edits, consent: consent ?? sharedFileConsent(definition.source) };
}

/** Removes folder-level entries that override the user entry. */
export function removalFix(state: ClientState, definitions: readonly Definition[]): Fix {
  const [shared] = definitions.flatMap(({ source }) => sharedFileConsent(source) ?? []);
  return { kind: 'edit', edits: removals(state, definitions), consent: shared };
}

interface Addition {
  /** An existing entry to move to the user-level config. It keeps its settings and, if usable, its connection type. */
  readonly raw?: JsonObject;
  /** The problems that were found in the entry `raw`. */
  readonly faults?: readonly Fault[];
  readonly connection?: Connection;
  readonly moreEdits?: readonly Edit[];
}

/** Adds Studio to the client's user-level config, unless an extension or plugin already connects the app. */
export function additionFix(state: ClientState, evidence: Evidence, addition: Addition = {}): Fix | undefined {
  if (installedRelay(state, evidence)) return undefined;
  const { raw = {}, faults = [], moreEdits = [] } = addition;
  const definition = { source: state.destinations.user, name: SERVER_NAME, raw };
  const situation = {
    ...situationOf(state, definition, evidence),
    asked: addition.connection ?? flagFor(state, evidence),
  };
  const entryWith = (current?: Connection): EditObject | undefined => {
    const to = chooseConnection({ ...situation, current });
    const renewed = to === 'relay' ? renewedRelay(state.client, raw, evidence) : undefined;
    return renewed ?? entryOver(to, state, definition, evidence).value;
  };
  const value = entryWith(connectionIn(raw)) ?? entryWith();
  const fix = replaceFix(state, definition, value, inlineConsent(state, faults, value));
  return fix?.kind === 'edit' ? { ...fix, edits: [...fix.edits, ...moreEdits] } : undefined;
}

export function removals({ client }: ClientState, definitions: readonly Definition[]): Edit[] {
  return definitions.map((definition) => {
    const { target, remover } = definition.source;
    const path = pathOf(definition);
    // If the client merges entries across files, remove only the connection keys and keep the folder's other settings.
    const rest = client.merge === 'deep' ? withoutConnection(fieldsOf(definition)) : {};
    if (Object.keys(rest).length > 0) return { kind: 'set', target, path, value: rest };
    return {
      kind: 'remove',
      target,
      path,
      command: definitions.length > MAX_COMMANDS ? undefined : remover?.(definition.name),
    };
  });
}

export function sharedFileConsent({ target }: Pick<Edit, 'target'>): Consent | undefined {
  return target.scope === 'project' ? { kind: 'shared-file', file: target.file } : undefined;
}

/** Writes the setting that makes the client wait for Studio's longest call. */
export function raiseLimitFix({ state, server, definitions: [definition] = [], folder }: Subject): Fix | undefined {
  const raise = server && callLimitOf(state.reader, state.client, server, folder)?.raise;
  return raise && definition && replaceFix(state, definition, { ...fieldsOf(definition), ...raise });
}
