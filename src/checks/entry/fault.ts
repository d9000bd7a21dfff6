import { fieldsOf, type Definition } from '../../clients/resolving/definitions.ts';
import type { Server } from '../../clients/resolving/server.ts';
import { valueAt, type KeyPath } from '../../model/json.ts';
import { HIDDEN } from '../../model/secret.ts';
import type { FieldsOf } from '../define-finding.ts';
import { relayFaults } from './relay.text.ts';
import { addressFindings } from './address.text.ts';
import { bridgeFindings } from './bridge.text.ts';
import { invalidFindings } from './invalid.text.ts';
import { requestFindings } from './request.text.ts';
import { tokenFindings } from './token.text.ts';

export const entryFaults = [
  ...addressFindings,
  ...tokenFindings,
  ...requestFindings,
  ...invalidFindings,
  ...bridgeFindings,
  ...relayFaults,
] as const;

/** One thing wrong with an MCP server's settings. `definition` is the config file entry that causes it. */
export type Fault = FieldsOf<typeof entryFaults> & {
  readonly status: 'fail' | 'warn';
  readonly definition: Definition;
};

/**
 * A server can have entries in several config files. Returns the highest-priority entry that sets one of the keys in
 * `paths`. If no entry sets any of them, returns the server's highest-priority entry.
 */
export function definitionWith(server: Server, ...paths: readonly (KeyPath | undefined)[]): Definition {
  const definitions = paths.map((path) =>
    server.definitions.findLast((definition) => path && valueAt(definition.raw, path) !== undefined),
  );
  return definitions.find((definition) => definition !== undefined) ?? server.top;
}

export function headerPath(server: Server, headersKey: string, header: string): KeyPath | undefined {
  const names = server.definitions.flatMap((definition) => Object.keys(fieldsOf(definition)[headersKey] ?? {}));
  const name = names.findLast((each) => each.toLowerCase() === header);
  return name === undefined ? undefined : [headersKey, name];
}

/** Makes a name from a config file safe to print, by hiding it if it looks like a token pasted in the wrong place. */
export function showableName(name: string): string;
export function showableName(name: string | undefined): string | undefined;
export function showableName(name: string | undefined): string | undefined {
  const couldBeToken = /[\w-]{24,}/.test(name ?? '') && !/^[A-Z_][A-Z_\d]*_[A-Z_\d]*$/.test(name ?? '');
  return couldBeToken ? HIDDEN : name;
}
