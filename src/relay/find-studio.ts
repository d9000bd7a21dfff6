import type { Host } from '../platform/host.ts';
import type { Connection } from '../studio/endpoint/connection.ts';
import { connectToStudio, portsToTry } from '../studio/endpoint/recognise.ts';
import type { Unreached } from '../studio/endpoint/pool.ts';
import { STUDIO_LIMIT_MS } from '../studio/endpoint/reply-limit.ts';
import type { Profile } from '../studio/profile.ts';
import { sessionStart } from '../studio/running.ts';
import { readSettings } from '../studio/settings.ts';

/** Why a request was not sent to Studio. For example, `no-settings` means that we cannot read its settings file. */
export type Absence = Unreached | 'no-settings' | 'access-off' | 'cancelled';

export interface StudioConnection extends Connection {
  readonly port: number;
  readonly startedAt?: number;
}

export async function findStudio(
  host: Host,
  profile: Profile,
  limitMs = STUDIO_LIMIT_MS,
): Promise<StudioConnection | Absence> {
  const file = readSettings(host, profile);
  if (file.kind !== 'read') return 'no-settings';
  const { enabled, token } = file.settings;
  const startedAt = sessionStart(host, profile)?.getTime();
  if (!enabled && startedAt === undefined) return 'access-off';

  let absence: Absence | undefined;
  for (const port of portsToTry(file.settings, startedAt !== undefined)) {
    const connection = await connectToStudio(port, token, { limitMs });
    if (typeof connection !== 'string') return { ...connection, port, startedAt };
    absence ??= connection;
  }
  return enabled ? (absence ?? 'closed') : 'access-off';
}
