import type { Json } from '../../model/json.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import type { Host } from '../../platform/host.ts';
import { memoize } from '../../platform/remembering.ts';
import type { Client } from '../client.ts';
import type { Entry } from '../entry.ts';
import { readEntry } from '../reading/read-entry.ts';
import type { Block } from '../source.ts';
import { fieldsOf, mergeDeep, type Definition } from './definitions.ts';
import { inspectLaunch } from './launch.ts';
import { isStudioEntry } from './recognise.ts';
import type { Server } from './server.ts';

/** Merges same-named config entries into the server that the client would use. `host` must have the client's env. */
export function mergeEntries(client: Client, given: readonly Definition[], host: Host, link: StudioLink): Server[] {
  // A plugin's server entry is never merged. It is used only if the user's config has no server of that name.
  const own = given.filter(({ source }) => source.plugin === undefined);
  const candidates = own.length > 0 ? own : given.slice(-1);
  const read = (raw: Json, { source }: Definition): Entry => {
    const dialect = { ...client.dialect, ...source.dialect, variables: source.variables ?? client.dialect.variables };
    return readEntry(dialect, raw, { host, file: source.target.file });
  };
  const readAlone = memoize((definition: Definition) => read(definition.raw, definition));
  const definitions = withoutReplaced(effectiveDefinitions(client, candidates, readAlone));
  const top = definitions.at(-1);
  if (!top) return [];

  const raw = definitions.reduce<Json>((merged, each) => mergeDeep(merged, each.raw), null);
  const entry = raw === top.raw ? readAlone(top) : read(raw, top);
  if (entry.kind === 'http' && entry.credential.kind === 'header') host.secrets.addFromHeader(entry.credential.value);
  const command = entry.kind === 'http' ? entry.wrapper?.launch : entry;
  const launch = command?.kind === 'stdio' ? inspectLaunch(host, command, link, top) : undefined;
  const block = switchedOffBlock(client, candidates, definitions, top);
  return [{ name: top.name, definitions, top, raw, entry, launch, block }];
}

export function unmergedStudioServers(
  client: Client,
  definitions: readonly Definition[],
  host: Host,
  link: StudioLink,
): Server[] {
  return definitions
    .flatMap((definition) => mergeEntries(client, [definition], host, link))
    .filter((server) => isStudioEntry(server, link));
}

export function mergesDefinitions({ merge }: Client): boolean {
  return merge === 'deep' || merge === 'deep-valid';
}

function switchedOffBlock(
  { dialect, merge }: Client,
  candidates: readonly Definition[],
  merged: readonly Definition[],
  top: Definition,
): Block | undefined {
  // A higher-priority entry that holds only an on/off key, like `{"enabled": false}`, can still disable the server.
  const above = candidates.slice(candidates.indexOf(top) + 1).filter((each) => dialect.isSwitch?.(fieldsOf(each)));
  const switches = merge === 'deep-valid' ? candidates : [...merged, ...above];
  const key = dialect.switchedOff?.(...switches.map(fieldsOf));
  const deciding = switches.findLast((each) => key !== undefined && key in fieldsOf(each));
  return deciding && { reason: 'switched-off', file: deciding.source.target.file, key };
}

function withoutReplaced(definitions: readonly Definition[]): readonly Definition[] {
  const start = definitions.findLastIndex((each, index) => {
    const weaker = definitions[index - 1];
    return weaker && each.source.replacesWeakerEntry?.(fieldsOf(each), fieldsOf(weaker));
  });
  return definitions.slice(Math.max(start, 0));
}

function effectiveDefinitions(
  client: Client,
  definitions: readonly Definition[],
  readAlone: (definition: Definition) => Entry,
): readonly Definition[] {
  const isValid = (definition: Definition): boolean => {
    const entry = readAlone(definition);
    return entry.kind !== 'invalid' || entry.loaded === true;
  };
  switch (client.merge) {
    case 'whole':
      return definitions.slice(-1);
    case 'first-valid':
      return (definitions.some(isValid) ? definitions.filter(isValid) : definitions).slice(-1);
    case 'deep':
      return definitions;
    case 'deep-valid': {
      const fatal = definitions.findLast((definition) => {
        const entry = readAlone(definition);
        return entry.kind === 'invalid' && entry.fatal;
      });
      if (fatal) return [fatal];
      if (!definitions.some(isValid)) return definitions.slice(-1);
      return definitions.filter(isValid);
    }
  }
}
