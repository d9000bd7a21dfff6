import type { ClientState } from '../clients/observe.ts';
import { mergeEntries, mergesDefinitions } from '../clients/resolving/combine.ts';
import type { Definition } from '../clients/resolving/definitions.ts';
import type { Server } from '../clients/resolving/server.ts';
import type { EditObject } from '../model/edit.ts';
import { jsonOf } from '../model/json.ts';
import type { StudioLink } from '../model/of-studio/link.ts';

export function predictedServer(
  state: ClientState,
  definition: Definition,
  value: EditObject,
  link: StudioLink,
): Server | undefined {
  const { reader, client, everywhere } = state;
  const wider = definition.source.folder !== undefined && mergesDefinitions(client) ? everywhere.servers : [];
  const weaker = wider.find(({ name }) => name === definition.name)?.definitions ?? [];
  // `JSON.stringify` turns tokens into `<hidden>`. Callers need no token: they only read limits, such as the timeout.
  const raw = jsonOf(JSON.stringify(value)) ?? {};
  return mergeEntries(client, [...weaker, { ...definition, raw }], reader.host, link)[0];
}
