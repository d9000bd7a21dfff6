import { DETECTABLE_APPS } from '../../clients/by-hand/index.ts';
import { allServers } from '../../clients/observe.ts';
import type { DamagedFile } from '../../clients/resolving/folder-view.ts';
import { SERVER_NAME } from '../../model/of-studio/link.ts';
import type { Check, Found } from '../check.ts';
import type { Evidence } from '../evidence.ts';
import { hasUnreadableRequiredFile, type JudgedClient } from '../judged-client.ts';
import { hasUnknownAppConnected, lastVisitOf } from '../other-apps/visits.ts';
import { notConfiguredFindings } from './not-configured.text.ts';
import { containsServerName } from './unreadable.ts';

type OwnFinding = Found<typeof notConfiguredFindings>;

export const notConfiguredCheck = { findings: notConfiguredFindings, clients: checkNotConfigured } satisfies Check;

/**
 * Reports clients that are not configured for Studio. That is a failure if the user named the client, if the client's
 * agent is running this command, or if no app at all is set up. Otherwise the user may simply not use that client.
 */
function checkNotConfigured(judged: readonly JudgedClient[], named: boolean, evidence: Evidence): OwnFinding[] {
  const id = 'client.not-configured';
  const { caller, appsWithoutFile = [] } = evidence;
  const unconfigured = judged.filter(
    (each) => isUnconfigured(each) && !(caller?.isConnected && caller.id === each.state.id),
  );
  const required = unconfigured.filter(({ state }) => named || state.id === caller?.id);
  const failures = required.map(({ state }): OwnFinding => {
    const details = { installed: state.installed || state.id === caller?.id };
    return { id, status: 'fail', clients: [state.id], details, subject: { state } };
  });
  if (named) return failures;

  const clients = unconfigured
    .filter((each) => each.state.installed && !required.includes(each))
    .map(({ state }) => state.id);
  if (failures.length === 0 && !isAnyAppSetUp(judged, evidence)) {
    // Do not report "no agent app found" if an app with no readable config file, such as Cherry Studio, is installed.
    // Another check reports such apps.
    const hasOtherApp = clients.length === 0 && appsWithoutFile.some(({ installed }) => installed);
    return hasOtherApp ? [] : [{ id, status: 'fail', clients, details: { installed: clients.length > 0 } }];
  }
  const unused = clients.map((client): OwnFinding =>
    evidence.openWithoutEntry?.includes(client)
      ? { id, status: 'warn', clients: [client], details: { installed: true, open: true } }
      : { id, status: 'note', clients: [client], details: { installed: true } },
  );
  return [...failures, ...unused];
}

export function isAnyAppSetUp(judged: readonly JudgedClient[], { activity, caller }: Evidence): boolean {
  return (
    caller?.isConnected === true ||
    !judged.every(isUnconfigured) ||
    DETECTABLE_APPS.some((app) => lastVisitOf(app, activity)) ||
    hasUnknownAppConnected(activity)
  );
}

export function isUnconfigured({ state, here }: JudgedClient): boolean {
  const places = [state, ...state.openProjects];
  const mayHideOne =
    hasUnreadableRequiredFile(here.folderView) || places.some((place) => place.here.damaged.some(mentionsStudio));
  const hasMisplaced = places.some(({ misplaced }) => misplaced.length > 0);
  return !mayHideOne && !hasMisplaced && allServers(state).length === 0;
}

function mentionsStudio({ source, bytes }: DamagedFile): boolean {
  if (!bytes || source.folder === undefined) return false;
  return !source.ignores?.(SERVER_NAME) && containsServerName(bytes);
}
