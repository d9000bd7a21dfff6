import type { Evidence } from '../checks/evidence.ts';
import { lastAttemptOf } from '../checks/progress/findings.ts';
import { progressOf } from '../checks/progress/progress.ts';
import { isRewrittenByClient } from '../clients/entry-age.ts';
import type { ClientState } from '../clients/observe.ts';
import type { EntryWrite } from '../model/entry-write.ts';
import type { Host } from '../platform/host.ts';
import { ownDataDir } from '../platform/paths.ts';

/** On Windows, checking whether an app was restarted needs PowerShell. Skip it for config changes older than this. */
const WINDOWS_RECENT_MS = 3 * 24 * 3_600_000;
/** Matches processes that have an app's name but are not the app: Electron helpers, and servers for other tools. */
const NOT_A_SESSION = /\s(?:--type=|--chrome-native-host|mcp serve\b)/;

export async function withWriteAndStartTimes(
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

/**
 * Whether the app may still need a restart to load its changed config. False once the app has connected to Studio,
 * which spares us listing processes to find the app's start time.
 */
function mayNeedRestart(host: Host, state: ClientState, evidence: Evidence): boolean {
  if (!state.client.process) return false;
  const recent = host.platform === 'win32' ? host.now().getTime() - WINDOWS_RECENT_MS : 0;
  return state.everywhere.servers.some((server) => {
    const { seen, age } = progressOf(state, server, evidence);
    const changedAt = server.definitions.some(isRewrittenByClient) ? age.earliest : age.latest;
    if (seen !== 'nothing' || changedAt <= recent) return false;
    // A connection in the app's own log since the config changed means that no restart is needed. We check that log
    // because Studio logs a stdio connection only at its first tool call.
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
