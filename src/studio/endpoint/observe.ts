import { setTimeout as sleep } from 'node:timers/promises';
import type { Host } from '../../platform/host.ts';
import { inspectPort, type PortState } from '../../platform/ports/state.ts';
import { probeStudio, type Probe } from './probe.ts';
import type { Running } from '../processes.ts';
import type { Profile } from '../profile.ts';
import { reachStudio, type LimitOn, type Reached } from './recognise.ts';
import { isHeldByStudio, replyLimit, type Holding } from './reply-limit.ts';
import { limitByHolder, mayBeStarting, sessionStart, traceStudio } from '../running.ts';
import type { StudioSettings } from '../settings.ts';

/** If Studio's port has not answered after this long, we start looking up its process while we keep waiting. */
const SLOW_MS = 400;

/** What was found on the MCP port that Studio's settings name. */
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

interface PortAndProcesses extends Holding {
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
  const { sighting, around } = await look(host, query);
  const { port, presence, pool } = sighting;
  if (!around) return { endpoint: { port, ...(await probeStudio(pool, query.withStatus)) }, running: 'yes' };

  const { running, state, starting } = around;
  if (presence === 'closed' || !isHeldByStudio(around))
    return { endpoint: { port, kind: 'down', state, starting }, running };
  return {
    endpoint:
      presence === 'silent'
        ? { port, kind: 'faulty', stage: 'greeting', problem: 'timeout' }
        : { port, kind: 'unrecognised' },
    running: running === 'no' ? 'unknown' : running,
  };
}

/** Whether Studio is serving on its port, or the port is free for Studio to use. */
export function portWorks(endpoint: Endpoint): boolean {
  return endpoint.kind === 'serving' || (endpoint.kind === 'down' && endpoint.state.kind === 'free');
}

/** Looks for Studio on its port. If Studio is not found, the result's `around` holds port and process information. */
async function look(host: Host, query: EndpointQuery): Promise<{ sighting: Reached; around?: PortAndProcesses }> {
  const mayBeOpen = sessionStart(host, query.profile) !== undefined;
  let lookingAround: Promise<PortAndProcesses> | undefined;
  const surroundings = (): Promise<PortAndProcesses> => (lookingAround ??= lookAround(host, query));
  const limitOn: LimitOn = (port) =>
    port === query.settings.port ? surroundings().then(replyLimit) : limitByHolder(host, query.profile)(port);
  const looking = reachStudio(query.settings, mayBeOpen, limitOn);
  const quick = await Promise.race([looking, sleep(SLOW_MS, undefined, { ref: false })]);
  if (quick?.presence === 'studio') return { sighting: quick };

  const first = await Promise.race([looking, surroundings().then(() => looking)]);
  if (first.presence === 'studio') return { sighting: first };

  const around = await surroundings();
  // A program that began to listen since the first connection failed may be Studio, so connect again.
  const hasOpened = first.presence === 'closed' && around.state.kind === 'in-use' && around.state.listening;
  const sighting = hasOpened ? await reachStudio(query.settings, mayBeOpen, limitOn) : first;
  return sighting.presence === 'studio' ? { sighting } : { sighting, around };
}

async function lookAround(host: Host, { profile, settings, bind }: EndpointQuery): Promise<PortAndProcesses> {
  const starting = mayBeStarting(host, profile);
  const [traces, state] = await Promise.all([
    traceStudio(host, profile),
    // Test-binding the port while Studio starts could make Studio's own bind fail, and Studio does not retry.
    inspectPort(host, settings.port, { bind: bind && settings.enabled && !starting }),
  ]);
  return { ...traces, state, starting };
}
