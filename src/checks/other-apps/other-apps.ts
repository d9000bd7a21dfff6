import { CLIENTS } from '../../clients/index.ts';
import { OTHER_APP } from '../../model/client-id.ts';
import type { LogActivity } from '../../studio/log/tail.ts';
import type { Check, Found } from '../check.ts';
import type { Evidence } from '../evidence.ts';
import { otherAppFindings } from './other-apps.text.ts';

const MAX_APPS_NAMED = 5;

type OwnFinding = Found<typeof otherAppFindings>;

export const otherAppCheck = { findings: otherAppFindings, clients: checkOtherApps } satisfies Check;

function checkOtherApps(_: unknown, named: boolean, { activity }: Evidence): OwnFinding[] {
  const apps = named ? [] : otherAppsIn(activity);
  if (!apps[0]) return [];
  const details = {
    apps: apps.slice(0, MAX_APPS_NAMED).map(({ client }) => client),
    lastConnected: apps[0].at.toISOString(),
  };
  return [{ id: 'client.other-app', status: 'note', clients: [OTHER_APP], details }];
}

/**
 * The apps in Studio's log that we have no rules for, newest first. An app that has not connected since the token or
 * port changed may be broken, and is left out.
 */
export function otherAppsIn({ connections, events }: LogActivity): LogActivity['connections'] {
  const changed = events.findLast(({ kind }) => kind === 'token-replaced' || kind === 'moved')?.at ?? 0;
  return connections
    .filter(({ client, at }) => at.getTime() >= changed && !CLIENTS.some(({ logName }) => logName.test(client)))
    .sort((a, b) => b.at.getTime() - a.at.getTime());
}
