import type { ClientState } from '../observe.ts';
import { fieldsOf, type Definition } from './definitions.ts';

/**
 * Returns the transport that a user-level server entry must use to match a project's entry of the same name. Codex
 * merges the two entries key by key, and refuses to start if the result mixes `command` with `url` or headers.
 */
export function mergedTransport(
  { client, here, elsewhere }: ClientState,
  { source, name }: Pick<Definition, 'source' | 'name'>,
): 'http' | 'stdio' | undefined {
  if (client.merge !== 'deep' || source.folder !== undefined) return undefined;
  const narrower = [here, ...elsewhere]
    .flatMap(({ servers }) => servers)
    .filter((server) => server.name === name && server.entry.kind !== 'invalid')
    .flatMap(({ definitions }) =>
      definitions.filter((definition) => definition.source.folder !== undefined).map(fieldsOf),
    );
  const { address, command, headers, overrides = [] } = client.dialect.keys;
  const first = narrower.find((raw) => [command, ...address, headers, ...overrides].some((key) => key in raw));
  return first && (command in first ? 'stdio' : 'http');
}
