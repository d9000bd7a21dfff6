import type { StudioState } from '../../studio/observe.ts';
import type { Check, Found } from '../check.ts';
import { writesFindings } from './writes.text.ts';

export const writesCheck = { findings: writesFindings, studio: checkWrites } satisfies Check;

/**
 * Warns when agents may not change projects. A running Studio is asked, and otherwise its settings file decides.
 * Studio's "full access" setting also allows changes.
 */
function checkWrites({ settings, status }: StudioState): Found<typeof writesFindings>[] {
  const byFile = settings?.enabled ? settings.allowWrites || settings.fullAccess : undefined;
  const mayWrite = status?.fullAccess || (status?.writeAccess ?? byFile);
  return mayWrite === false ? [{ id: 'studio.writes-off', status: 'warn', details: {} }] : [];
}
