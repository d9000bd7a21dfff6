import { mayHaveOwnLoopback } from '../../platform/isolation.ts';
import type { StudioState } from '../../studio/observe.ts';
import type { BridgeUse } from '../bridge-use.ts';
import type { Check, Found } from '../check.ts';
import { reachFindings } from './reach.text.ts';

export const reachCheck = { findings: reachFindings, verdict: checkReach } satisfies Check;

/** Returns a `skipped` finding if Studio seems absent but we run in WSL, a container or a sandbox that may hide it. */
function checkReach(state: StudioState, bridges: BridgeUse): Found<typeof reachFindings> | undefined {
  const { endpoint, isolation } = state;
  if (!mayBeHiddenByIsolation(state)) return undefined;
  if (isolation && mayHaveOwnLoopback(isolation)) {
    const wsl = isolation.kind === 'wsl' && {
      networking: isolation.networking,
      bridge: bridges === 'all-can-start' || undefined,
    };
    return { id: 'network.unreachable', status: 'skipped', details: { reason: isolation.kind, ...wsl } };
  }
  const isBlocked = endpoint?.kind === 'down' && endpoint.state.kind === 'blocked';
  return isBlocked ? { id: 'network.unreachable', status: 'skipped', details: { reason: 'sandbox' } } : undefined;
}

/**
 * Whether running in WSL, a container or a sandbox could explain why Studio is not found. A missing data folder on a
 * Windows drive (`isWindowsProfile`) is really missing, because WSL can read those drives.
 */
function mayBeHiddenByIsolation({ profile, settingsFile, settings, endpoint, isWindowsProfile }: StudioState): boolean {
  if (settingsFile.kind === 'no-profile') return profile.dir === profile.standardDir && !isWindowsProfile;
  return settings?.enabled === true && endpoint?.kind === 'down';
}
