import type { Evidence } from '../checks/evidence.ts';
import type { Client } from '../clients/client.ts';
import { commandWords } from '../clients/dialects/any.ts';
import { PROFILE_FLAG, withoutProfileFlag } from '../clients/resolving/launch.ts';
import { relayCommandIn } from '../clients/resolving/relay-launch.ts';
import { asCommand, type Command } from '../clients/rewrite.ts';
import type { JsonObject } from '../model/json.ts';
import { parseRelayFlags, RELAY_COMMAND, formatRelayFlags } from '../model/relay-options.ts';

export function asRelay(client: Client, raw: JsonObject, evidence: Evidence): JsonObject | undefined {
  return relayEntry(client, raw, formatRelayFlags({ client: client.id }), evidence);
}

export function renewedRelay(client: Client, raw: JsonObject, evidence: Evidence): JsonObject | undefined {
  const flags = relayCommandIn(commandWords(raw))?.flags;
  if (!flags) return undefined;
  return parseRelayFlags(flags)
    ? relayEntry(client, raw, withoutProfileFlag(flags), evidence)
    : asRelay(client, raw, evidence);
}

export function relayEntry(
  client: Client,
  raw: JsonObject,
  flags: readonly string[],
  evidence: Evidence,
): JsonObject | undefined {
  const command = relayCommand(flags, evidence);
  const keepEnv = relayCommandIn(commandWords(raw)) !== undefined;
  return command && asCommand(client.dialect, raw, { ...command, keepEnv });
}

export function relayCommand(flags: readonly string[], { relay, behindWsl }: Evidence): Command | undefined {
  if (!relay || behindWsl) return undefined;
  const { node, file, profileDir } = relay;
  const profile = profileDir === undefined ? [] : [`${PROFILE_FLAG}=${profileDir}`];
  return { program: node ?? file, args: [...(node ? [file] : []), RELAY_COMMAND, ...flags, ...profile] };
}
