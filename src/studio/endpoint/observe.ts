import { setTimeout as sleep } from 'node:timers/promises';
import type { Host } from '../../platform/host.ts';
import { inspectPort, type PortState } from '../../platform/ports/state.ts';
import { probeStudio, type Probe } from './probe.ts';
import type { Running } from '../processes.ts';
import type { Profile } from '../profile.ts';
import { reachStudio, type TimeoutForPort, type PresenceWithPool } from './recognise.ts';
import { isHeldByStudio, replyLimit, type PortAndProcesses } from './reply-limit.ts';
import { limitByPortHolder, mayBeStarting, sessionStart, checkStudioProcess } from '../running.ts';
import type { StudioSettings } from '../settings.ts';

/** If Studio's port has not answered after this long, we start looking up which process holds the port. */
const SLOW_MS = 400;

export type Endpoint = { readonly port: number } & (
  | Probe
  /** Studio's process listens on the port, but did not send the 401 reply by which we identify Studio. */
  | { readonly kind: 'unrecognised' }
  | { readonly kind: 'down'; readonly state: PortState; readonly starting: boolean }
);

interface EndpointQuery {
  readonly profile: Profile;
  readonly settings: StudioSettings;
  readonly bind: boolean;
  readonly withStatus: boolean;
}

interface PortDetails extends PortAndProcesses {
  readonly starting: boolean;
}

/**
 * Probes Studio's MCP port. The token is sent only after the listener has been identified as Studio. If Studio is not
 * found there, this reports the port's state instead.
 */
export async function observeEndpoint(
  host: Host,
  query: EndpointQuery,
): Promise<{ endpoint: Endpoint; running: Running }> {
  const { found, details } = await searchPort(host, query);
  const { port, presence, pool } = found;
  if (!details) return { endpoint: { port, ...(await probeStudio(pool, query.withStatus)) }, running: 'yes' };

  const { running, state, starting } = details;
  if (presence === 'closed' || !isHeldByStudio(details))
    return { endpoint: { port, kind: 'down', state, starting }, running };
  const endpoint: Endpoint =
    presence === 'silent'
      ? { port, kind: 'faulty', stage: 'greeting', problem: 'timeout' }
      : { port, kind: 'unrecognised' };
  return { endpoint, running: running === 'no' ? 'unknown' : running };
}

export function portWorks(endpoint: Endpoint): boolean {
  return endpoint.kind === 'serving' || (endpoint.kind === 'down' && endpoint.state.kind === 'free');
}

async function searchPort(
  host: Host,
  query: EndpointQuery,
): Promise<{ found: PresenceWithPool; details?: PortDetails }> {
  const mayBeOpen = sessionStart(host, query.profile) !== undefined;
  let readingDetails: Promise<PortDetails> | undefined;
  const portDetails = (): Promise<PortDetails> => (readingDetails ??= readPortDetails(host, query));
  const timeoutFor: TimeoutForPort = (port) =>
    port === query.settings.port ? portDetails().then(replyLimit) : limitByPortHolder(host, query.profile)(port);
  const looking = reachStudio(query.settings, mayBeOpen, timeoutFor);
  const quick = await Promise.race([looking, sleep(SLOW_MS, undefined, { ref: false })]);
  if (quick?.presence === 'studio') return { found: quick };

  // Studio has not answered yet. Start finding out which process holds the port, in case it never does.
  const first = await Promise.race([looking, portDetails().then(() => looking)]);
  if (first.presence === 'studio') return { found: first };

  const details = await portDetails();
  // If the port was closed at first but now has a listener, connect again: Studio may have just started.
  const hasOpened = first.presence === 'closed' && details.state.kind === 'in-use' && details.state.listening;
  const found = hasOpened ? await reachStudio(query.settings, mayBeOpen, timeoutFor) : first;
  return found.presence === 'studio' ? { found } : { found, details };
}

async function readPortDetails(host: Host, { profile, settings, bind }: EndpointQuery): Promise<PortDetails> {
  const starting = mayBeStarting(host, profile);
  const [processes, state] = await Promise.all([
    checkStudioProcess(host, profile),
    // Test-binding the port while Studio starts could make Studio's own bind fail, and Studio does not retry.
    inspectPort(host, settings.port, { bind: bind && settings.enabled && !starting }),
  ]);
  return { ...processes, state, starting };
}
