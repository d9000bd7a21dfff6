import type { Finding } from '../model/finding.ts';
import { DEFAULT_PORT, OLD_DEFAULT_PORT } from '../model/studio-link.ts';
import { portWorks } from '../studio/endpoint.ts';
import type { StudioState } from '../studio/observe.ts';
import { mayMigrate } from '../studio/settings.ts';

export function checkPortTaken(studio: StudioState): Finding | undefined {
  const { endpoint } = studio;
  if (endpoint?.kind !== 'down' || mayLeavePort(studio)) return undefined;
  const { port, state } = endpoint;
  const fix = { kind: 'move-port' } as const;
  if (state.kind === 'reserved')
    return { id: 'port.reserved', status: 'fail', details: { port, range: state.range }, fix };
  if (state.kind !== 'in-use') return undefined;
  return {
    id: 'port.in-use',
    status: 'fail',
    details: { port, pid: state.pid, name: state.name, rule: state.rule },
    fix,
  };
}

/** Only for a port that works now. */
export function checkPortRisk(studio: StudioState): Finding | undefined {
  const { endpoint, risk } = studio;
  const works = endpoint && portWorks(endpoint);
  if (!works || mayLeavePort(studio) || !risk || risk.kind === 'none' || risk.kind === 'unknown') return undefined;
  const range = risk.kind === 'dynamic-range' ? risk.range : undefined;
  return { id: 'port.at-risk', status: 'warn', details: { port: endpoint.port, reason: risk.kind, range } };
}

export function checkPortMayMove(studio: StudioState): Finding | undefined {
  const { endpoint, settings } = studio;
  // In the oldest Studios the two differ whenever the port was taken.
  if (endpoint?.kind === 'serving' && settings && settings.schemaVersion >= 2 && endpoint.port !== settings.port) {
    const details = { port: endpoint.port, next: settings.port, edited: true };
    return { id: 'studio.port-may-move', status: 'warn', details };
  }
  if (!mayLeavePort(studio)) return undefined;
  return { id: 'studio.port-may-move', status: 'note', details: { port: OLD_DEFAULT_PORT, next: DEFAULT_PORT } };
}

/** Which port Studio will ask for is not known before it starts, so trouble with this one may not matter. */
function mayLeavePort({ settings, running }: StudioState): boolean {
  return settings !== undefined && mayMigrate(settings) && running !== 'yes';
}
