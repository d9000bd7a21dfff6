import type { StudioState } from '../../studio/observe.ts';
import type { Check, Found } from '../check.ts';
import { profileFindings } from './profile.text.ts';

type OwnFinding = Found<typeof profileFindings>;
type NotFoundReason = Extract<OwnFinding, { id: 'studio.not-found' }>['details']['reason'];

export const profileCheck = { findings: profileFindings, verdict: checkProfile } satisfies Check;

function checkProfile(state: StudioState): OwnFinding | undefined {
  const { profile, settingsFile, running } = state;
  const { file } = settingsFile.target;
  if (settingsFile.kind === 'no-profile' || state.isOtherFolder) {
    const details = { looked: profile.dir, reason: whyNotFound(state), ...(state.installed && { installed: true }) };
    return { id: 'studio.not-found', status: 'fail', details };
  }
  if (settingsFile.kind === 'inaccessible') {
    return { id: 'studio.settings-inaccessible', status: 'skipped', file, details: { cause: settingsFile.cause } };
  }
  if (settingsFile.kind !== 'damaged') return undefined;
  return { id: 'studio.settings-unreadable', status: 'fail', file, details: { ...settingsFile.damage, running } };
}

function whyNotFound({ profile, hasHome, isOtherFolder }: StudioState): NotFoundReason {
  if (isOtherFolder) return 'other-folder';
  if (profile.dir !== profile.standardDir) return 'chosen';
  return hasHome ? 'no-profile' : 'no-home';
}
