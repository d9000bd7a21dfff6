import { mayHaveOwnLoopback } from '../../platform/isolation.ts';
import type { StudioState } from '../../studio/observe.ts';
import type { BridgeUse } from '../bridge-use.ts';
import type { Check, Found } from '../check.ts';
import { reachFindings } from './reach.text.ts';

export const reachCheck = { findings: reachFindings, verdict: checkReach } satisfies Check;

/** Reports the check as skipped if Studio is not found from WSL, a container or a sandbox, which may hide it. */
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
 * Whether WSL, a container or a sandbox could be why Studio is not found. False if Studio's data folder is missing from
 * a Windows drive (`isWindowsProfile`), because WSL can read those drives.
 */
function mayBeHiddenByIsolation({ profile, settingsFile, settings, endpoint, isWindowsProfile }: StudioState): boolean {
  if (settingsFile.kind === 'no-profile') return profile.dir === profile.standardDir && !isWindowsProfile;
  return settings?.enabled === true && endpoint?.kind === 'down';
}
