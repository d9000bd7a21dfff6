import { mayReachGit, type Evidence } from '../checks/evidence.ts';
import type { ClientState } from '../clients/observe.ts';
import { fieldsOf, type Definition } from '../clients/resolving/definitions.ts';
import { mergedTransport } from '../clients/resolving/merged-transport.ts';
import { leadsToAnotherComputer } from '../clients/resolving/namesake.ts';
import { withoutKey } from '../clients/rewrite.ts';
import { callLimitOf } from '../clients/tools/call-limit.ts';
import type { Connection } from '../model/connection.ts';
import type { EditObject } from '../model/edit.ts';
import type { JsonObject } from '../model/json.ts';
import { predictedServer } from './predicted-server.ts';
import { asRelay } from './relay-entry.ts';
import { asBridge, withInlineToken } from './repaired-entry.ts';

export type Obstacle = 'no-token' | 'no-executable' | 'token-exposed' | 'entry-conflict' | 'relay-unreachable';

const ENTRY_BUILDERS = {
  http: { build: withInlineToken, obstacle: 'no-token' },
  stdio: { build: asBridge, obstacle: 'no-executable' },
  relay: { build: asRelay, obstacle: 'relay-unreachable' },
} as const;

/**
 * Rebuilds Studio's config entry to use `connection`. Keeps the user's settings, and adds a timeout that is long enough
 * for Studio to build a game.
 */
export function rebuildEntry(
  connection: Connection,
  state: ClientState,
  definition: Definition,
  evidence: Evidence,
): { value: EditObject; obstacle?: undefined } | { value?: undefined; obstacle: Obstacle } {
  const { client, reader } = state;
  const required = mergedTransport(state, definition);
  if (required && (required === 'http') !== (connection === 'http')) return { obstacle: 'entry-conflict' };
  if (connection === 'http' && mayReachGit(evidence, definition.source.target.file))
    return { obstacle: 'token-exposed' };

  // If the old entry points at another computer, its headers and settings may hold that server's secrets: copy none.
  const kept = leadsToAnotherComputer(definition.raw, evidence.link) ? {} : fieldsOf(definition);
  const raw = (client.dialect.keys.overrides ?? []).reduce<JsonObject>((rest, key) => withoutKey(rest, [key]), kept);
  const { build, obstacle } = ENTRY_BUILDERS[connection];
  const value = build(client, raw, evidence);
  if (!value) return { obstacle };
  const server = client.toolUse?.callLimit?.setting && predictedServer(state, definition, value, evidence.link);
  const longerTimeout = server && callLimitOf(reader, client, server, definition.source.folder)?.raise;
  return { value: { ...value, ...longerTimeout } };
}
