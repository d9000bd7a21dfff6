import type { StudioState } from '../../studio/observe.ts';
import type { Check, Found } from '../check.ts';
import { ignoredSettingsFindings } from './ignored-settings.text.ts';

export const ignoredSettingsCheck = { findings: ignoredSettingsFindings, studio: checkIgnoredSettings } satisfies Check;

function checkIgnoredSettings({ settingsFile }: StudioState): Found<typeof ignoredSettingsFindings>[] {
  if (settingsFile.kind !== 'read' || settingsFile.ignored.length === 0) return [];
  const { target, ignored } = settingsFile;
  return [{ id: 'studio.settings-ignored', status: 'note', file: target.file, details: { keys: [...ignored] } }];
}
