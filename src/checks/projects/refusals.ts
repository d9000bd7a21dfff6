import { isRefusalCode } from '../../model/of-studio/refusal.ts';
import type { LogActivity } from '../../studio/log/tail.ts';
import { addToTally, refusalsOf, type Refusals, type Tally } from '../../studio/log/tally.ts';
import type { Check, Found, StudioActivity } from '../check.ts';
import { refusalFindings } from './refusals.text.ts';

const DAY_MS = 24 * 60 * 60 * 1000;

export const refusalCheck = { findings: refusalFindings, activity: judgeRefusals } satisfies Check;

/**
 * Reports the tool calls that Studio refused in the last day and that need the user to act. Studio's log is the only
 * evidence of some causes, such as a project that is read-only or in a team editing session.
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
