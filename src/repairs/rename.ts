import type { ClientState } from '../clients/observe.ts';
import { pathOf } from '../clients/resolving/definitions.ts';
import type { Server } from '../clients/resolving/server.ts';
import { isWritable } from '../clients/source.ts';
import type { Edit, Fix } from '../model/edit.ts';
import { SERVER_NAME } from '../model/of-studio/link.ts';
import { sharedFileConsent } from './fixes.ts';

/** Renames Studio's config entry to `narraleaf` if the app rejects its current name, unless `narraleaf` is taken. */
export function renameFix(
  { here, everywhere }: ClientState,
  { definitions }: Server,
): Extract<Fix, { kind: 'edit' }> | undefined {
  const isTaken = [...here.servers, ...everywhere.servers].some(({ name }) => name === SERVER_NAME);
  if (isTaken || !definitions.every(({ source }) => isWritable(source) && !source.imported)) return undefined;
  const edits = definitions.flatMap((definition): Edit[] => [
    {
      kind: 'set',
      target: definition.source.target,
      path: pathOf({ ...definition, name: SERVER_NAME }),
      value: definition.raw,
    },
    { kind: 'remove', target: definition.source.target, path: pathOf(definition), renamedTo: SERVER_NAME },
  ]);
  const [consent] = definitions.flatMap(({ source }) => sharedFileConsent(source) ?? []);
  return { kind: 'edit', edits, consent };
}
