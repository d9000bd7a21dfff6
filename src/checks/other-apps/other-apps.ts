import { DETECTABLE_APPS, type DetectableApp } from '../../clients/by-hand/index.ts';
import { OTHER_APP } from '../../model/client-id.ts';
import type { Status } from '../../model/status.ts';
import type { Check, Found } from '../check.ts';
import { isAnyAppSetUp, isUnconfigured } from '../clients/not-configured.ts';
import type { Evidence } from '../evidence.ts';
import type { JudgedClient } from '../judged-client.ts';
import { judgeProgressWithoutEntry, type ProgressFinding } from '../progress/findings.ts';
import { notConnectedFindings } from './not-connected.text.ts';
import { otherAppFindings } from './other-apps.text.ts';
import { hasUnknownAppConnected, lastVisitOf, unknownVisits, type Visit } from './visits.ts';

const MAX_APPS_NAMED = 5;

const findings = [...otherAppFindings, ...notConnectedFindings] as const;

type OwnFinding = Found<typeof findings>;

export const otherAppCheck = { findings, clients: checkOtherApps } satisfies Check;

function checkOtherApps(
  judged: readonly JudgedClient[],
  named: boolean,
  evidence: Evidence,
): (OwnFinding | ProgressFinding)[] {
  // `doctor` must fail when no app is set up. Usually `client.not-configured` reports that failure for an installed
  // client. If there is no such client, `mustConnect` fails the apps that are set up by hand and have never connected.
  const mustConnect =
    !isAnyAppSetUp(judged, evidence) && !judged.some((each) => each.state.installed && isUnconfigured(each));
  const followed = (evidence.appsWithoutFile ?? []).flatMap(({ id, installed, attempt }) => {
    const app = DETECTABLE_APPS.find((each) => each.id === id);
    if (!app) return [];
    const stop = judgeProgressWithoutEntry(app, attempt, evidence);
    return [...followedAppFindings(app, installed, { named, mustConnect }, evidence), ...(stop ? [stop] : [])];
  });
  return [...followed, ...(named ? [] : unknownAppFindings(evidence))];
}

function followedAppFindings(
  app: DetectableApp,
  installed: boolean,
  { named, mustConnect }: { named: boolean; mustConnect: boolean },
  { activity, caller }: Evidence,
): OwnFinding[] {
  const clients = [app.id];
  const visit = lastVisitOf(app, activity);
  const isCalling = caller?.id === app.id;
  if (visit && (!visit.outdatedBy || isCalling)) {
    const details = { apps: [app.name], lastConnected: visit.at.toISOString() };
    return [{ id: 'client.other-app', status: 'note', clients, details }];
  }
  // The app has not connected since Studio's token or port changed. This is only a warning, because the app may use
  // stdio, which needs neither the token nor the port in its config.
  if (visit)
    return [{ id: 'client.not-connected', status: 'warn', clients, details: { installed, ...changeDetails(visit) } }];
  if (isCalling || (!installed && !named)) return [];

  let status: Status = named || mustConnect ? 'fail' : 'note';
  const mayHaveConnected = app.isLogNameUnconfirmed && hasUnknownAppConnected(activity);
  if (mayHaveConnected) status = named ? 'warn' : 'note';
  return [{ id: 'client.not-connected', status, clients, details: { installed } }];
}

/** Reports unknown app names in Studio's log. They are only notes, since a name may be a script that ran once. */
function unknownAppFindings({ activity }: Evidence): OwnFinding[] {
  const visits = unknownVisits(activity);
  const current = visits.filter(({ outdatedBy }) => !outdatedBy);
  const outdated = visits.filter(({ outdatedBy }) => outdatedBy);
  const about = { status: 'note', clients: [OTHER_APP] } as const;
  const found: OwnFinding[] = [];
  if (current[0]) {
    const details = { apps: namesOf(current), lastConnected: current[0].at.toISOString() };
    found.push({ id: 'client.other-app', ...about, details });
  }
  if (outdated[0]) {
    const details = { installed: true, apps: namesOf(outdated), ...changeDetails(outdated[0]) };
    found.push({ id: 'client.not-connected', ...about, details });
  }
  return found;
}

function namesOf(visits: readonly Visit[]): string[] {
  return visits.slice(0, MAX_APPS_NAMED).map(({ client }) => client);
}

function changeDetails({ outdatedBy }: Visit): { change?: 'token-replaced' | 'moved'; since?: string } {
  return { change: outdatedBy?.change, since: outdatedBy?.at.toISOString() };
}
