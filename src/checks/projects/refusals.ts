import { isRefusalCode } from '../../model/of-studio/refusal.ts';
import type { LogActivity } from '../../studio/log/tail.ts';
import { addToTally, refusalsOf, type Refusals, type Tally } from '../../studio/log/tally.ts';
import type { Check, Found, StudioActivity } from '../check.ts';
import { refusalFindings } from './refusals.text.ts';

const DAY_MS = 24 * 60 * 60 * 1000;

export const refusalCheck = { findings: refusalFindings, activity: judgeRefusals } satisfies Check;

/**
 * Reports the calls that Studio refused in the last day for a reason that only the user can remove. Some reasons, such
 * as a frozen project or a live session, show nowhere but in Studio's log.
 */
export function judgeRefusals({ activity, now }: Omit<StudioActivity, 'plugins'>): Found<typeof refusalFindings>[] {
  const refusals = lastDaysRefusals(activity, now).flatMap(({ code, count, last, tool, needs, cleared }) =>
    isRefusalCode(code) && needs === 'author' && !cleared ? [{ code, count, last, tool }] : [],
  );
  return refusals.length === 0 ? [] : [{ id: 'log.refusals', status: 'note', details: { refusals } }];
}

export function lastDaysRefusals(activity: LogActivity, now: Date): Refusals[] {
  const tally: Tally = new Map();
  for (const event of activity.events)
    if (event.at >= now.getTime() - DAY_MS) addToTally(tally, event, activity.writeTools);
  return refusalsOf(tally);
}
