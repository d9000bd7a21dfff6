import type { Evidence } from '../checks/evidence.ts';
import type { ClientState } from '../clients/observe.ts';
import { isBefore } from '../clients/version.ts';
import type { Host } from '../platform/host.ts';
import { versionAt } from '../studio/install/executable.ts';
import type { StudioState } from '../studio/observe.ts';

export function oldStudios(
  host: Host,
  { link, version: running }: StudioState,
  clients: readonly ClientState[],
): Evidence['oldStudios'] {
  if (link.endpoint !== 'serving' || running === undefined) return undefined;
  const old = new Map<string, { version: string; running: string }>();
  for (const { launch } of clients.flatMap(({ here }) => here.servers)) {
    if (!launch?.isStudio || !launch.isBridge || launch.problem) continue;
    // With `--user-data-dir`, Studio's stdio bridge never launches the Studio app, so it cannot open an outdated one.
    if (launch.profileFlag !== undefined) continue;
    const version = versionAt(host, launch.command);
    if (version !== undefined && isBefore(withoutSuffix(version), withoutSuffix(running)))
      old.set(launch.command, { version, running });
  }
  return old;
}

/** Turns `2.1.0-beta.1` into `2.1.0`, because our version comparison would rank a beta above its final release. */
function withoutSuffix(version: string): string {
  return version.replace(/[-+].*/, '');
}
