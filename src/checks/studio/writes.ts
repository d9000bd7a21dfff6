import type { StudioState } from '../../studio/observe.ts';
import type { Check, Found } from '../check.ts';
import { writesFindings } from './writes.text.ts';

export const writesCheck = { findings: writesFindings, studio: checkWrites } satisfies Check;

/**
 * Reports that agents may not write. A running Studio's status outranks its settings file, and full access allows
 * writes.
 */
function checkWrites({ settings, status }: StudioState): Found<typeof writesFindings>[] {
  const byFile = settings?.enabled ? settings.allowWrites || settings.fullAccess : undefined;
  const mayWrite = status?.fullAccess || (status?.writeAccess ?? byFile);
  return mayWrite === false ? [{ id: 'studio.writes-off', status: 'warn', details: {} }] : [];
}
