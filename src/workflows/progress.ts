import type { Evidence } from '../checks/evidence.ts';
import { lastAttemptOf } from '../checks/progress/findings.ts';
import { progressOf } from '../checks/progress/progress.ts';
import { isRewrittenByClient } from '../clients/entry-age.ts';
import type { ClientState } from '../clients/observe.ts';
import type { EntryWrite } from '../model/entry-write.ts';
import type { Host } from '../platform/host.ts';
import { ownDataDir } from '../platform/paths.ts';

/** On Windows a start time costs a run of PowerShell, so it is asked for only this soon after an entry changed. */
const WINDOWS_RECENT_MS = 3 * 24 * 3_600_000;
/** The processes that carry an app's name but are no session of it: Electron's helpers, and servers for other programs. */
const NOT_A_SESSION = /\s(?:--type=|--chrome-native-host|mcp serve\b)/;

/** Adds to the evidence when we wrote each entry and, if `withProcesses`, when each app was started. */
export async function withProgress(
  host: Host,
  clients: readonly ClientState[],
  evidence: Evidence,
  withProcesses: boolean,
): Promise<Evidence> {
  const dated = { ...evidence, entryWrites: await readEntryWrites(host) };
  const unheard = withProcesses ? clients.filter((state) => mayNeedRestart(host, state, dated)) : [];
  return unheard.length === 0 ? dated : { ...dated, appStarts: await readAppStarts(host, unheard) };
}

async function readEntryWrites(host: Host): Promise<EntryWrite[]> {
  if (!host.files.info(ownDataDir(host))) return [];
  const { entryWrites } = await import('../changes/journal/entry-writes.ts');
  return entryWrites(host);
}

/** Processes are listed only for an app that Studio has not heard from, so a healthy run lists none. */
function mayNeedRestart(host: Host, state: ClientState, evidence: Evidence): boolean {
  if (!state.client.process) return false;
  const recent = host.platform === 'win32' ? host.now().getTime() - WINDOWS_RECENT_MS : 0;
  return state.everywhere.servers.some((server) => {
    const { seen, age } = progressOf(state, server, evidence);
    const changedAt = server.definitions.some(isRewrittenByClient) ? age.earliest : age.latest;
    if (seen !== 'nothing' || changedAt <= recent) return false;
    // An app that has started the bridge is healthy, although Studio hears of it only at the first call.
    const attempt = lastAttemptOf(state, server);
    return attempt?.outcome !== 'connected' || attempt.at < age.earliest;
  });
}

async function readAppStarts(host: Host, clients: readonly ClientState[]): Promise<Evidence['appStarts']> {
  const { ownProcessesNamed } = await import('../platform/processes/start-times.ts');
  const running = await ownProcessesNamed(host, (name) =>
    clients.some(({ client }) => client.process?.name.test(name)),
  );
  const sessions = running.filter(({ commandLine = '' }) => !NOT_A_SESSION.test(commandLine));
  return new Map(
    clients.flatMap(({ id, client: { process } }) => {
      const own = sessions.filter((each) => process?.name.test(each.name) && (process.isIt?.(each) ?? true));
      return own.length > 0 ? [[id, Math.max(...own.map(({ startedAt }) => startedAt))] as const] : [];
    }),
  );
}
