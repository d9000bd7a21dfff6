import type { Evidence } from '../checks/evidence.ts';
import type { ClientState } from '../clients/observe.ts';
import { isBefore } from '../clients/version.ts';
import type { Host } from '../platform/host.ts';
import { versionAt } from '../studio/install/executable.ts';
import type { StudioState } from '../studio/observe.ts';

/** Finds the Studio executables that clients' configs start and that are older than the running Studio. */
export function oldStudios(
  host: Host,
  { link, version: running }: StudioState,
  clients: readonly ClientState[],
): Evidence['oldStudios'] {
  if (link.endpoint !== 'serving' || running === undefined) return undefined;
  // A bridge started with `--user-data-dir` never launches Studio, so it does not matter if its version is old.
  const commands = clients
    .flatMap(({ here }) => here.servers.flatMap(({ launch }) => launch ?? []))
    .filter(
      ({ isStudio, isBridge, problem, profileFlag }) => isStudio && isBridge && !problem && profileFlag === undefined,
    )
    .map(({ command }) => command);
  return new Map(
    commands.flatMap((command) => {
      const version = versionAt(host, command);
      return version !== undefined && isBefore(release(version), release(running))
        ? [[command, { version, running }] as const]
        : [];
    }),
  );
}

/** A version without its suffix: `2.1.0-beta.1` would otherwise sort after `2.1.0`. */
function release(version: string): string {
  return version.replace(/[-+].*/, '');
}
