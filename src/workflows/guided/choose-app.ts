import { unknownVisits } from '../../checks/other-apps/visits.ts';
import { APPS_WITHOUT_FILE, DETECTABLE_APPS } from '../../clients/by-hand/index.ts';
import { CLIENT_IDS, clientName, clientOf, CLIENTS } from '../../clients/index.ts';
import { allServers, isInstalled } from '../../clients/observe.ts';
import { createReader } from '../../clients/reading/reader.ts';
import { guidedMessages } from '../../messages/commands/guided.ts';
import { plainApps } from '../../messages/plain/apps.ts';
import { plainSteps } from '../../messages/plain/steps.ts';
import { OTHER_APP, type ClientId } from '../../model/client-id.ts';
import { plainLines } from '../../report/plain/findings.ts';
import { readLogTail } from '../../studio/log/tail.ts';
import { findAppsWithoutFile } from '../apps-in-use.ts';
import { diagnoseWithSpinner, type Diagnosis } from '../diagnose.ts';
import type { App, Guide } from './guide.ts';

export async function findOrAskApp(guide: Guide): Promise<App | undefined> {
  const { host, profile, terminal, language } = guide;
  if (installedApps(guide).length === 0) {
    if (unknownVisits(readLogTail(host, profile)).length > 0) return appOf(guide, OTHER_APP);
    const [summary, ...steps] = plainApps[language]('').noApp;
    const unlisted = guidedMessages[language].unlistedApp(guidedMessages[language].menu.connect);
    const label = plainLines(guide, [{ status: 'fail', summary, steps: [...steps, unlisted] }]).join('\n');
    await terminal.waitUntil(label, async () => installedApps(guide).length > 0);
  }
  const apps = installedApps(guide).map((id) => appOf(guide, id));
  if (apps.length <= 1) return apps[0];
  const sorted = likeliestFirst(apps, await diagnoseWithSpinner(guide));
  const choices = sorted.map((app) => ({ value: app, label: app.name }));
  return terminal.choose(guidedMessages[language].whichApp, choices);
}

export async function pickAnyApp(guide: Guide): Promise<App | undefined> {
  const text = guidedMessages[guide.language];
  const installed = installedApps(guide);
  const absent = [...DETECTABLE_APPS.map(({ id }) => id), ...CLIENT_IDS].filter((id) => !installed.includes(id));
  const id = await guide.terminal.choose<ClientId | undefined>(text.whichApp, [
    ...installed.map((value) => ({ value, label: clientName(value) })),
    { value: undefined, label: text.back },
    { value: OTHER_APP, label: text.otherApp },
    ...absent.map((value) => ({ value, label: text.notFound(clientName(value)) })),
  ]);
  return id === undefined ? undefined : appOf(guide, id);
}

function installedApps({ host }: Guide): ClientId[] {
  const reader = createReader(host);
  return [
    ...CLIENT_IDS.filter((id) => isInstalled(reader, clientOf(id))),
    ...(findAppsWithoutFile(host, []) ?? []).flatMap(({ id, installed }) => (installed ? [id] : [])),
  ];
}

function appOf({ language }: Guide, id: ClientId): App {
  const byHand = APPS_WITHOUT_FILE.find((app) => app.id === id);
  if (!byHand) return { id, name: clientName(id), hasLogName: (name) => clientOf(id).logName.test(name) };
  const { detection } = byHand;
  const isUnknown = (name: string): boolean =>
    ![...CLIENTS, ...DETECTABLE_APPS].some(({ logName }) => logName.test(name));
  if (!detection) return { id, name: plainSteps[language].anyApp, hasLogName: isUnknown, byHand };
  const hasLogName = (name: string): boolean =>
    detection.logName.test(name) || (detection.isLogNameUnconfirmed === true && isUnknown(name));
  return { id, name: byHand.name, hasLogName, byHand };
}

/**
 * Sorts agent apps by how likely the user is to want each: first those with a broken config, then those that connected
 * to Studio most recently, then those that are set up, then those with a warning.
 */
function likeliestFirst(apps: readonly App[], { clients, findings, evidence }: Diagnosis): App[] {
  const signsOf = ({ id, hasLogName }: App): number[] => {
    const hasEntry = clients.some((state) => state.id === id && allServers(state).length > 0);
    const own = findings.filter((finding) => finding.clients?.includes(id));
    const visits = evidence.activity.connections.filter(({ client }) => hasLogName(client));
    return [
      Number(own.some((each) => each.status === 'fail' && (hasEntry || each.id === 'client.config-unreadable'))),
      Math.max(0, ...visits.map(({ at }) => at.getTime())),
      Number(hasEntry),
      Number(own.some(({ status }) => status === 'warn')),
    ];
  };
  return apps
    .map((app) => ({ app, signs: signsOf(app) }))
    .sort((a, b) => b.signs.map((sign, index) => sign - (a.signs[index] ?? 0)).find(Boolean) ?? 0)
    .map(({ app }) => app);
}
