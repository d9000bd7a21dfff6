import type { Subject } from '../checks/check.ts';
import type { Fault } from '../checks/entry/fault.ts';
import { wouldExpose, type Evidence } from '../checks/evidence.ts';
import { hasCommand } from '../clients/dialects/any.ts';
import { callLimitOf } from '../clients/tools/call-limit.ts';
import type { ClientState } from '../clients/observe.ts';
import { fieldsOf, pathOf, type Definition } from '../clients/resolving/definitions.ts';
import type { Server } from '../clients/resolving/server.ts';
import { withoutConnection } from '../clients/rewrite.ts';
import { isWritable, type Source } from '../clients/source.ts';
import { isTooOld } from '../clients/version.ts';
import type { Consent, Edit, EditObject, Fix } from '../model/edit.ts';
import type { JsonObject } from '../model/json.ts';
import { SERVER_NAME } from '../model/of-studio/link.ts';
import { withCallLimit } from './call-limit.ts';
import { mergedTransport } from './merged-transport.ts';
import { renewedRelay } from './relay-entry.ts';
import { asBridge, repairedEntry, withInlineToken } from './repaired-entry.ts';

/**
 * The most entries that are removed with the client's own command, which rewrites the whole file each time. More
 * entries are removed in one direct edit.
 */
const MAX_COMMANDS = 20;

/** Rewrites the definition that causes a fault. */
export function rewriteFix(state: ClientState, server: Server, fault: Fault, evidence: Evidence): Fix | undefined {
  const value = repairedEntry(state.client, server, fault, evidence);
  return replaceFix(state, fault.definition, value, inlineConsent(state, [fault], value));
}

/** The consent needed to write a token into the entry when the stale token came from a variable or a file. */
function inlineConsent({ id }: ClientState, faults: readonly Fault[], value?: EditObject): Consent | undefined {
  const stale = faults.find((fault) => fault.id === 'client.token-stale');
  const source = stale?.details.variable ?? stale?.details.tokenFile;
  // Moving to the bridge writes no token, so there is nothing to agree to.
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

/** Adds a user entry that keeps the author's own keys from `raw`, and then makes the edits in `then`. */
export function additionFix(
  state: ClientState,
  evidence: Evidence,
  raw: JsonObject = {},
  then: readonly Edit[] = [],
  rawFaults: readonly Fault[] = [],
): Fix | undefined {
  const source = state.destinations.user;
  const definition = { source, name: SERVER_NAME, raw };
  const entry = newEntry(state, source, raw, evidence, hasCommand(raw) ? 'stdio' : 'http');
  const value = entry && withCallLimit(state, definition, entry, evidence.link);
  const fix = replaceFix(state, definition, value, inlineConsent(state, rawFaults, value));
  return fix?.kind === 'edit' ? { ...fix, edits: [...fix.edits, ...then] } : undefined;
}

/** A working entry for `source`, using the preferred transport if that is possible. */
function newEntry(
  state: ClientState,
  source: Source,
  raw: JsonObject,
  evidence: Evidence,
  preferred: 'http' | 'stdio',
): EditObject | undefined {
  // This client connects from Windows, which cannot start the bridge by the WSL path that we know.
  if (source.runsOnWindows)
    return wouldExpose(evidence, source.target.file) ? undefined : withInlineToken(state.client, raw, evidence);
  const required = mergedTransport(state, { source, name: SERVER_NAME });
  const bridge =
    required === 'http'
      ? undefined
      : (renewedRelay(state.client, raw, evidence) ?? asBridge(state.client, raw, evidence));
  if (required === 'stdio' || evidence.behindWsl || wouldExpose(evidence, source.target.file)) return bridge;
  const http = withInlineToken(state.client, raw, evidence);
  const suitsHttp = !isTooOld(state, 'http') && !state.client.dialect.prefersBridge;
  return preferred === 'http' && suitsHttp ? (http ?? bridge) : (bridge ?? http);
}

export function removals({ client }: ClientState, definitions: readonly Definition[]): Edit[] {
  return definitions.map((definition) => {
    const { target, remover } = definition.source;
    const path = pathOf(definition);
    // A client that merges definitions key by key loses only the connection, and keeps the folder's other settings.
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
