import type { StudioState } from '../../studio/observe.ts';
import type { Check, Found } from '../check.ts';
import { writesFindings } from './writes.text.ts';

export const writesCheck = { findings: writesFindings, studio: checkWrites } satisfies Check;

/**
 * Warns if neither Studio's write access nor its full access is on, so that agents cannot change projects. The running
 * Studio's status takes priority over its settings file.
 */
function checkWrites({ settings, status }: StudioState): Found<typeof writesFindings>[] {
  const byFile = settings?.enabled ? settings.allowWrites || settings.fullAccess : undefined;
  const mayWrite = status?.fullAccess || (status?.writeAccess ?? byFile);
  return mayWrite === false ? [{ id: 'studio.writes-off', status: 'warn', details: {} }] : [];
}
