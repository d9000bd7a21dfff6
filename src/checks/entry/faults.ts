import type { HttpEntry } from '../../clients/entry.ts';
import type { Dialect } from '../../clients/reading/dialect.ts';
import { fieldsOf } from '../../clients/resolving/definitions.ts';
import type { Server } from '../../clients/resolving/server.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import { relayFault } from './relay.ts';
import { addressFault } from './address.ts';
import { launchFault } from './bridge.ts';
import { headerPath, definitionWith, showableName, type Fault } from './fault.ts';
import { tokenFault } from './token.ts';

/** Lists the faults in a server's entry, such as a wrong port or token, in the order in which to repair them. */
export function faultsOf(server: Server, dialect: Dialect, link: StudioLink): Fault[] {
  const { entry, launch } = server;
  if (dialect.refusesName?.(server.name)) {
    return [{ id: 'client.entry-invalid', status: 'fail', details: { problem: 'bad-name' }, definition: server.top }];
  }
  if (entry.kind === 'invalid') {
    const details = { problem: entry.problem, key: showableName(entry.key) };
    return [{ id: 'client.entry-invalid', status: 'fail', details, definition: server.top }];
  }
  const startFault = launch?.relay
    ? relayFault(launch, launch.relay, definitionWith(server, [dialect.keys.command]))
    : launch && launchFault(server, launch, dialect.keys);
  if (startFault) return [startFault];
  return [
    ...(entry.kind === 'http' ? requestFaults(server, entry, dialect, link) : []),
    ...unconfirmedFaults(server, dialect),
  ];
}

function unconfirmedFaults(server: Server, dialect: Dialect): Fault[] {
  const possibleProblem = (server.top.source.dialect?.possibleProblem ?? dialect.possibleProblem)?.(fieldsOf(server));
  if (!possibleProblem) return [];
  const details = { problem: possibleProblem.problem, key: showableName(possibleProblem.key), unconfirmed: true };
  return [{ id: 'client.entry-invalid', status: 'warn', details, definition: server.top }];
}

export function isBroken(faults: readonly Fault[]): boolean {
  return faults.some(({ status }) => status === 'fail');
}

function requestFaults(server: Server, entry: HttpEntry, dialect: Dialect, link: StudioLink): Fault[] {
  // Skip the port and token checks if Studio rejects the token from its own settings file. Studio may then be running
  // with a different settings file, so the values that we read are unreliable.
  const { port, token } = link.endpoint === 'refusing' ? { port: undefined, token: undefined } : link;
  const address = entry.computedUrl ? undefined : addressFault(server, entry, port);
  const isSsePath = entry.sse && address?.id === 'client.address-wrong' && address.details.problem === 'path';
  const { type, headers } = dialect.keys;
  const faults: (Fault | undefined)[] = [];
  if (entry.sse) {
    const definition = definitionWith(server, type === undefined ? undefined : [type]);
    faults.push({ id: 'client.legacy-sse', status: 'fail', details: {}, definition });
  }
  if (!isSsePath) faults.push(address);
  if (entry.headers.has('origin')) {
    const definition = definitionWith(server, headerPath(server, headers, 'origin'));
    faults.push({ id: 'client.origin-header', status: 'fail', details: {}, definition });
  }
  faults.push(tokenFault(server, entry, dialect, token));
  return faults.filter((fault) => fault !== undefined);
}
