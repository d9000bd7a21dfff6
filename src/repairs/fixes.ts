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
import { rebuildEntry } from './new-entry.ts';
import { renewedRelay } from './relay-entry.ts';
import { needsNewToken, repairedEntry } from './repaired-entry.ts';
import { connectionFromFields, situationOf } from './situation.ts';

/**
 * With more entries than this to remove, we edit the config file directly for all of them. The app's own command, such
 * as `claude mcp remove`, would rewrite the whole file once per entry.
 */
const MAX_REMOVE_COMMANDS = 20;

export function rewriteFix(state: ClientState, server: Server, fault: Fault, evidence: Evidence): Fix | undefined {
  const { definition } = fault;
  const requested = requestedConnection(state, evidence);
  if (leadsToAnotherComputer(definition.raw, evidence.link)) {
    const to = chooseConnection({ ...situationOf(state, definition, evidence), asked: requested });
    return replaceFix(state, definition, rebuildEntry(to, state, definition, evidence).value);
  }
  const repaired = repairedEntry(state.client, server, fault, evidence);
  // From WSL behind NAT, HTTP cannot reach Studio whatever the URL and token. Only Studio's stdio bridge can.
  if (evidence.behindWsl && !definition.source.runsOnWindows && !(repaired && hasCommand(repaired)))
    return replaceFix(state, definition, rebuildEntry('stdio', state, definition, evidence).value);
  const consent = inlineTokenConsent(state, [fault], repaired);
  const situation = situationOf(state, definition, evidence, server);
  // If the repaired entry can reach Studio, keep its transport, even if calls time out: `avoidLimitFix` handles that.
  const canConnect = situation.current && !(situation.current === 'relay' && evidence.relayFails);
  if (repaired && !consent && canConnect) return replaceFix(state, definition, repaired);

  const cannotStay = situation.isExposed && needsNewToken(server, fault);
  const current = cannotStay ? undefined : situation.current;
  const overrulesFlag = evidence.transportFlag === 'http' && current && current !== 'http';
  const to = chooseConnection({ ...situation, current, asked: overrulesFlag ? current : requested });
  // Rebuild the server entry only to switch transport. An entry that stays on HTTP gets just this fault repaired, since
  // a rebuild would overwrite a token that may be right. If the token is wrong, the next round of checks finds that.
  const stays = to === current || (to === 'http' && current !== 'relay') || isInOtherAppsFile(definition);
  const moved = stays ? undefined : rebuildEntry(to, state, definition, evidence).value;
  return moved ? replaceFix(state, definition, moved) : replaceFix(state, definition, repaired, consent);
}

function requestedConnection({ client }: ClientState, { transportFlag }: Evidence): Connection | undefined {
  return transportFlag === 'http' && !client.dialect.http ? undefined : transportFlag;
}

/**
 * Whether a server entry comes from another agent app's config file, which some apps read besides their own. A
 * project's config file does not count, as it belongs to no single app.
 */
export function isInOtherAppsFile({ source }: Definition): boolean {
  return source.borrowed === true && source.target.scope !== 'project';
}

/**
 * Returns a request for the user's consent to write Studio's token into a config entry. Returns undefined unless the
 * entry now reads an outdated token from an environment variable or a file.
 */
function inlineTokenConsent({ id }: ClientState, faults: readonly Fault[], value?: EditObject): Consent | undefined {
  const stale = faults.find((fault) => fault.id === 'client.token-stale');
  const source = stale?.details.variable ?? stale?.details.tokenFile;
  // If the repaired entry runs a command (stdio), no token is written, so no consent is needed.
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

export function removalFix(state: ClientState, definitions: readonly Definition[]): Fix {
  return { kind: 'edit', edits: removalEdits(state, definitions), consent: firstSharedFileConsent(definitions) };
}

interface Addition {
  /** The existing server entry, if one is being moved to the user-level config. Its settings are kept. */
  readonly raw?: JsonObject;
  readonly faults?: readonly Fault[];
  readonly connection?: Connection;
  readonly moreEdits?: readonly Edit[];
}

export function additionFix(state: ClientState, evidence: Evidence, addition: Addition = {}): Fix | undefined {
  if (installedRelay(state, evidence)) return undefined;
  const { raw = {}, faults = [], moreEdits = [] } = addition;
  const definition = { source: state.destinations.user, name: SERVER_NAME, raw };
  const situation = situationOf(state, definition, evidence);
  const asked = addition.connection ?? requestedConnection(state, evidence);
  const entryWith = (current?: Connection): EditObject | undefined => {
    const to = chooseConnection({ ...situation, asked, current });
    const renewed = to === 'relay' ? renewedRelay(state.client, raw, evidence) : undefined;
    return renewed ?? rebuildEntry(to, state, definition, evidence).value;
  };
  const value = entryWith(connectionFromFields(raw)) ?? entryWith();
  const fix = replaceFix(state, definition, value, inlineTokenConsent(state, faults, value));
  return fix?.kind === 'edit' ? { ...fix, edits: [...fix.edits, ...moreEdits] } : undefined;
}

export function removalEdits({ client }: ClientState, definitions: readonly Definition[]): Edit[] {
  return definitions.map((definition) => {
    const { target, remover } = definition.source;
    const path = pathOf(definition);
    // If the app merges a project's entry with the user-level one, remove only the keys that say how to connect. Other
    // settings, such as a timeout, then still apply in that project.
    const rest = client.merge === 'deep' ? withoutConnection(fieldsOf(definition)) : {};
    if (Object.keys(rest).length > 0) return { kind: 'set', target, path, value: rest };
    const command = definitions.length > MAX_REMOVE_COMMANDS ? undefined : remover?.(definition.name);
    return { kind: 'remove', target, path, command };
  });
}

export function sharedFileConsent({ target }: Pick<Edit, 'target'>): Consent | undefined {
  return target.scope === 'project' ? { kind: 'shared-file', file: target.file } : undefined;
}

export function firstSharedFileConsent(definitions: readonly Definition[]): Consent | undefined {
  return definitions.map(({ source }) => sharedFileConsent(source)).find((consent) => consent !== undefined);
}

export function raiseTimeoutFix({ state, server, definitions: [definition] = [], folder }: Subject): Fix | undefined {
  const raise = server && callLimitOf(state.reader, state.client, server, folder)?.raise;
  return raise && definition && replaceFix(state, definition, { ...fieldsOf(definition), ...raise });
}
