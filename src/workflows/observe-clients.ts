import { setTimeout as sleep } from 'node:timers/promises';
import { crashFinding } from '../checks/crash.ts';
import type { Finding } from '../checks/finding.ts';
import { CLIENT_IDS, clientOf } from '../clients/index.ts';
import { isInstalled, observeClient, readClientRegistry, type ClientState } from '../clients/observe.ts';
import { createReader, type Reader } from '../clients/reading/reader.ts';
import type { ClientId } from '../model/client-id.ts';
import type { StudioLink } from '../model/of-studio/link.ts';
import type { Host } from '../platform/host.ts';

/** The wait before we reread a config file that looks half-written and has only just changed. */
const SETTLE_MS = 300;
const FRESH_MS = 5000;

interface ObserveOptions {
  readonly reader?: Reader;
  readonly withMisplaced?: boolean;
  /** Whether to skip agent apps that are not installed. Defaults to true, unless specific apps were requested. */
  readonly onlyInstalled?: boolean;
  /** The agent app that is running this command. That app is diagnosed even if it does not appear to be installed. */
  readonly caller?: ClientId;
}

export type ObservedClients = { clients: ClientState[]; crashes: Finding[] };

export async function observeOtherApp(host: Host, link: StudioLink, file: string): Promise<ObservedClients> {
  const reader = createReader(host);
  const { otherApp } = await import('../clients/other-app.ts');
  return { clients: [observeClient(reader, otherApp(reader, file, link), link, false)], crashes: [] };
}

export async function observeSettledClients(
  host: Host,
  link: StudioLink,
  named: readonly ClientId[],
  caller?: ClientId,
): Promise<ObservedClients> {
  const registry = await readClientRegistry(host, namedOrAll(named).map(clientOf));
  const read = (): ObservedClients =>
    observeClients(host, link, named, { reader: createReader(host, registry), caller });
  const first = read();
  return first.clients.some((state) => mayBeMidWrite(host, state)) ? sleep(SETTLE_MS).then(read) : first;
}

export function observeClients(
  host: Host,
  link: StudioLink,
  named: readonly ClientId[] = [],
  {
    reader = createReader(host),
    withMisplaced = true,
    onlyInstalled = named.length === 0,
    caller,
  }: ObserveOptions = {},
): ObservedClients {
  const clients: ClientState[] = [];
  const crashes: Finding[] = [];
  for (const id of namedOrAll(named)) {
    try {
      if (!onlyInstalled || id === caller || isInstalled(reader, clientOf(id)))
        clients.push(observeClient(reader, clientOf(id), link, withMisplaced));
    } catch (error) {
      crashes.push(crashFinding(id, error, id));
    }
  }
  return { clients, crashes };
}

function namedOrAll(named: readonly ClientId[]): ClientId[] {
  return CLIENT_IDS.filter((id) => named.length === 0 || named.includes(id));
}

function mayBeMidWrite(host: Host, { here }: ClientState): boolean {
  return here.damaged.some(({ source, damage }) => {
    const age = host.now().getTime() - (host.files.info(source.target.file)?.modified.getTime() ?? 0);
    return (damage.cause === 'truncated' || damage.cause === 'empty') && age < FRESH_MS;
  });
}
