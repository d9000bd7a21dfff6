import type { ClientState } from '../clients/observe.ts';
import { pathOf } from '../clients/resolving/definitions.ts';
import type { Server } from '../clients/resolving/server.ts';
import { isWritable } from '../clients/source.ts';
import type { Edit, Fix } from '../model/edit.ts';
import { SERVER_NAME } from '../model/of-studio/link.ts';
import { sharedFileConsent } from './fixes.ts';

/** Renames an entry to `narraleaf` when the client refuses its name, unless another entry is already called that. */
export function renameFix(
  { here, everywhere }: ClientState,
  { layers }: Server,
): Extract<Fix, { kind: 'edit' }> | undefined {
  const isTaken = [...here.servers, ...everywhere.servers].some(({ name }) => name === SERVER_NAME);
  if (isTaken || !layers.every(({ source }) => isWritable(source) && !source.imported)) return undefined;
  const edits = layers.flatMap((layer): Edit[] => [
    { kind: 'set', target: layer.source.target, path: pathOf({ ...layer, name: SERVER_NAME }), value: layer.raw },
    { kind: 'remove', target: layer.source.target, path: pathOf(layer), renamedTo: SERVER_NAME },
  ]);
  const [consent] = layers.flatMap(({ source }) => sharedFileConsent(source) ?? []);
  return { kind: 'edit', edits, consent };
}
