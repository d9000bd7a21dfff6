import type { Finding } from '../model/finding.ts';
import type { StudioState } from '../studio/observe.ts';

export function checkAccess({ settings, endpoint }: StudioState, usesBridge: boolean): Finding | undefined {
  if (settings?.enabled) return undefined;
  // After an outside edit Studio goes on serving from memory. Only the bridge reads the file again, and gives up.
  const serving = endpoint?.kind === 'serving';
  if (serving && !usesBridge) return undefined;
  const details = { bridge: usesBridge || undefined, serving: serving || undefined };
  return { id: 'studio.access-off', status: 'fail', details };
}

/** What a running Studio says counts for more than its file. Full access lets writes through too. */
export function checkWrites({ settings, status }: StudioState): Finding | undefined {
  const byFile = settings?.enabled ? settings.allowWrites || settings.fullAccess : undefined;
  const mayWrite = status?.fullAccess || (status?.writeAccess ?? byFile);
  return mayWrite === false ? { id: 'studio.writes-off', status: 'warn', details: {} } : undefined;
}
