import type { ClientState } from '../clients/observe.ts';
import { pathOf } from '../clients/resolving/definitions.ts';
import type { Server } from '../clients/resolving/server.ts';
import { isWritable } from '../clients/source.ts';
import type { Edit, Fix } from '../model/edit.ts';
import { SERVER_NAME } from '../model/of-studio/link.ts';
import { firstSharedFileConsent } from './fixes.ts';

export function renameFix(
  { here, everywhere }: ClientState,
  { definitions }: Server,
): Extract<Fix, { kind: 'edit' }> | undefined {
  const isTaken = [...here.servers, ...everywhere.servers].some(({ name }) => name === SERVER_NAME);
  if (isTaken || !definitions.every(({ source }) => isWritable(source) && !source.imported)) return undefined;
  const edits = definitions.flatMap(({ source, name, raw }): Edit[] => [
    { kind: 'set', target: source.target, path: pathOf({ source, name: SERVER_NAME }), value: raw },
    { kind: 'remove', target: source.target, path: pathOf({ source, name }), renamedTo: SERVER_NAME },
  ]);
  return { kind: 'edit', edits, consent: firstSharedFileConsent(definitions) };
}
