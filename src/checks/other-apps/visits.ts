import { DETECTABLE_APPS, type DetectableApp } from '../../clients/by-hand/index.ts';
import { CLIENTS } from '../../clients/index.ts';
import type { LogActivity } from '../../studio/log/tail.ts';
import { lastPortOrTokenChange } from '../../studio/log/visits.ts';

export interface Visit {
  /** The name with which the app introduced itself to Studio. */
  readonly client: string;
  readonly at: Date;
  /** Set if Studio changed its token or port after this app last connected, so the app's config may be out of date. */
  readonly outdatedBy?: { readonly change: 'token-replaced' | 'moved'; readonly at: Date };
}

export function unknownVisits(activity: LogActivity): Visit[] {
  const known = [...CLIENTS, ...DETECTABLE_APPS];
  return visitsIn(activity).filter(({ client }) => !known.some(({ logName }) => logName.test(client)));
}

export function hasUnknownAppConnected(activity: LogActivity): boolean {
  return unknownVisits(activity).some(({ outdatedBy }) => !outdatedBy);
}

export function lastVisitOf({ logName }: DetectableApp, activity: LogActivity): Visit | undefined {
  return visitsIn(activity).find(({ client }) => logName.test(client));
}

function visitsIn(activity: LogActivity): Visit[] {
  const changedAt = lastPortOrTokenChange(activity);
  const isToken = activity.events.some(({ kind, at }) => kind === 'token-replaced' && at === changedAt);
  const outdatedBy = { change: isToken ? 'token-replaced' : 'moved', at: new Date(changedAt) } as const;
  return activity.connections
    .map((visit) => (visit.at.getTime() < changedAt ? { ...visit, outdatedBy } : visit))
    .sort((a, b) => b.at.getTime() - a.at.getTime());
}
