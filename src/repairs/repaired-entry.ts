import { urlWithPort } from '../checks/entry/address.ts';
import { withBackslashes } from '../checks/entry/bridge.ts';
import type { Fault } from '../checks/entry/fault.ts';
import { mayReachGit, type Evidence } from '../checks/evidence.ts';
import { commandWords } from '../clients/dialects/any.ts';
import type { Client } from '../clients/client.ts';
import type { HttpEntry } from '../clients/entry.ts';
import { fieldsOf } from '../clients/resolving/definitions.ts';
import { PROFILE_FLAG, withoutProfileFlag } from '../clients/resolving/launch.ts';
import { relayCommandIn } from '../clients/resolving/relay-launch.ts';
import type { Server } from '../clients/resolving/server.ts';
import { asCommand, asHttp, withoutHeader, withoutKey, withToken, withUrl, type Command } from '../clients/rewrite.ts';
import type { EditObject } from '../model/edit.ts';
import type { JsonObject, KeyPath } from '../model/json.ts';
import { BRIDGE_FLAG, endpointUrl } from '../model/of-studio/link.ts';
import { renewedRelay } from './relay-entry.ts';

/**
 * Returns a server's config entry with one problem (`fault`) repaired and all else unchanged, or undefined if we cannot
 * repair it. Any further problem is found when the edited config is diagnosed again.
 */
export function repairedEntry(
  client: Client,
  server: Server,
  fault: Fault,
  evidence: Evidence,
): EditObject | undefined {
  const raw = fieldsOf(fault.definition);
  const { entry } = server;
  const words = commandWords(raw);
  if (relayCommandIn(words)) return renewedRelay(client, raw, evidence);
  if (entry.kind === 'http') return repairedHttpEntry(client, raw, entry, fault, evidence);
  if (entry.kind === 'stdio' && fault.id === 'bridge.user-data-dir') {
    if (fault.details.problem === 'present' && evidence.profileArgument !== undefined) return undefined;
    const args = [...withoutProfileFlag(words.slice(1)), ...profileArguments(evidence)];
    return asCommand(client.dialect, raw, { program: words[0] ?? entry.command, args, keepEnv: true });
  }
  if (entry.kind === 'stdio' && server.launch?.isStudio && fault.id === 'client.entry-invalid') {
    return asBridge(client, raw, { ...evidence, executable: entry.command });
  }
  const isBridge = words.some((word) => word.includes(BRIDGE_FLAG));
  const hasEscapes = fault.id === 'bridge.executable-missing' && fault.details.problem === 'backslashes';
  if (isBridge && (entry.kind === 'invalid' || hasEscapes)) {
    const [program = '', ...args] = words.map(withBackslashes);
    return asCommand(client.dialect, raw, { program, args, keepEnv: true });
  }
  return isBridge || server.launch?.isStudio ? asBridge(client, raw, evidence) : asPlainHttp(client, raw, evidence);
}

export function needsNewToken({ entry }: Server, { id }: Fault): boolean {
  return (
    (id === 'client.token-stale' || id === 'client.token-missing') && entry.kind === 'http' && !overridingKey(entry)
  );
}

function overridingKey({ credential }: HttpEntry): KeyPath | undefined {
  return 'via' in credential ? credential.via : undefined;
}

export function asBridge(client: Client, raw: JsonObject, evidence: Evidence): JsonObject | undefined {
  const command = bridgeCommand(evidence);
  return command && asCommand(client.dialect, raw, { ...command, keepEnv: commandWords(raw).includes(BRIDGE_FLAG) });
}

export function bridgeCommand(evidence: Evidence): Command | undefined {
  const program = evidence.executable;
  return program === undefined ? undefined : { program, args: [BRIDGE_FLAG, ...profileArguments(evidence)] };
}

export function withInlineToken(client: Client, raw: JsonObject, evidence: Evidence): EditObject | undefined {
  const { token } = evidence.link;
  const shape = asPlainHttp(client, raw, evidence);
  return shape && token && withToken(client.dialect, withoutHeader(client.dialect, shape, 'origin'), token);
}

function asPlainHttp(client: Client, raw: JsonObject, { link }: Evidence): JsonObject | undefined {
  return link.port === undefined ? undefined : asHttp(client.dialect, raw, endpointUrl(link.port));
}

function repairedHttpEntry(
  client: Client,
  raw: JsonObject,
  entry: HttpEntry,
  fault: Fault,
  evidence: Evidence,
): EditObject | undefined {
  const { port, token } = evidence.link;
  if (fault.id === 'client.port-mismatch' || fault.id === 'client.address-wrong') {
    return port === undefined ? undefined : withUrl(raw, entry, urlWithPort(entry.url, port));
  }
  // An entry that runs `mcp-remote` is edited in place only for a wrong URL. For other faults, switch to direct HTTP.
  if (entry.wrapper) return asPlainHttp(client, raw, evidence);
  switch (fault.id) {
    case 'client.origin-header':
      return withoutHeader(client.dialect, raw, 'origin');
    case 'client.token-stale':
    case 'client.token-missing': {
      if (!client.dialect.http) return undefined;
      const via = overridingKey(entry);
      if (via) return withoutKey(raw, via);
      if (mayReachGit(evidence, fault.definition.source.target.file)) return undefined;
      return token && withToken(client.dialect, raw, token);
    }
    default:
      return asPlainHttp(client, raw, evidence);
  }
}

function profileArguments({ profileArgument }: Evidence): string[] {
  return profileArgument === undefined ? [] : [`${PROFILE_FLAG}=${profileArgument}`];
}
