import { callLimitOf } from '../clients/tools/call-limit.ts';
import type { ClientState } from '../clients/observe.ts';
import { combine, mergesDefinitions } from '../clients/resolving/combine.ts';
import type { Definition } from '../clients/resolving/definitions.ts';
import type { Server } from '../clients/resolving/server.ts';
import type { EditObject } from '../model/edit.ts';
import { jsonOf } from '../model/json.ts';
import type { StudioLink } from '../model/of-studio/link.ts';

/**
 * Adds a timeout setting to the config entry `value`, long enough for Studio's slowest tool call. If the entry already
 * has a longer timeout, that timeout is kept.
 */
export function withCallLimit(
  state: ClientState,
  definition: Definition,
  value: EditObject,
  link: StudioLink,
): EditObject {
  const { reader, client } = state;
  const server = client.toolUse?.callLimit?.setting && serverFor(state, definition, value, link);
  return { ...value, ...(server && callLimitOf(reader, client, server, definition.source.folder)?.raise) };
}

/** Predicts the MCP server settings that the agent app would load if the config entry `definition` became `value`. */
export function serverFor(
  state: ClientState,
  definition: Definition,
  value: EditObject,
  link: StudioLink,
): Server | undefined {
  const { reader, client, everywhere } = state;
  const wider = definition.source.folder !== undefined && mergesDefinitions(client) ? everywhere.servers : [];
  const weaker = wider.find(({ name }) => name === definition.name)?.definitions ?? [];
  // `JSON.stringify` turns the token into a placeholder, which does not affect the timeout.
  const raw = jsonOf(JSON.stringify(value)) ?? {};
  return combine(client, [...weaker, { ...definition, raw }], reader.host, link)[0];
}
