import type { Evidence } from '../checks/evidence.ts';
import { definitionWith } from '../checks/entry/fault.ts';
import type { ClientState } from '../clients/observe.ts';
import { fieldsOf } from '../clients/resolving/definitions.ts';
import type { Server } from '../clients/resolving/server.ts';
import { isBefore } from '../clients/version.ts';
import type { Fix } from '../model/edit.ts';
import { versionAt } from '../studio/install/executable.ts';
import { replaceFix } from './fixes.ts';
import { asBridge } from './repaired-entry.ts';

/**
 * Points a config entry that starts an outdated Studio at the Studio executable found on this computer. Returns
 * undefined if none was found, or if it is older than `running`, the running Studio's version.
 */
export function newerStudioFix(
  state: ClientState,
  server: Server,
  running: string,
  evidence: Evidence,
): Fix | undefined {
  const { client, reader } = state;
  if (evidence.executable === undefined) return undefined;
  const version = versionAt(reader.host, evidence.executable);
  if (version !== undefined && isBefore(version, running)) return undefined;
  const definition = definitionWith(server, [client.dialect.keys.command]);
  return replaceFix(state, definition, asBridge(client, fieldsOf(definition), evidence));
}
