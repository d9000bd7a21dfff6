import type { Host } from '../platform/host.ts';
import { pathsOf } from '../platform/paths.ts';
import { inspectPort } from '../platform/ports/state.ts';
import { listsAllProcesses } from '../platform/processes/owner.ts';
import { readLogTail } from './log/tail.ts';
import { studioProcesses, type Running, type RunningState } from './processes.ts';
import type { Profile } from './profile.ts';
import { lookForStudio, type TimeoutForPort } from './endpoint/recognise.ts';
import { replyLimit } from './endpoint/reply-limit.ts';
import { readSettings } from './settings.ts';

/** How long Studio may take to start. This is the timeout that Studio's own stdio bridge uses. */
const START_MS = 60_000;

/**
 * Whether Studio is running with this data folder, even if only in the tray. A running Studio overwrites its settings
 * file, so edit that file only right after this returns `no`. The check sends no token and binds no port.
 */
export async function isStudioRunning(host: Host, profile: Profile): Promise<Running> {
  const file = readSettings(host, profile);
  const mayBeOpen = sessionStart(host, profile) !== undefined;
  if (file.kind === 'read' && (await lookForStudio(file.settings, mayBeOpen)).presence === 'studio') return 'yes';
  return (await checkStudioProcess(host, profile)).running;
}

/** Whether Studio is running. Its session.running file survives a crash, so the process list is checked as well. */
export async function checkStudioProcess(host: Host, profile: Profile): Promise<RunningState> {
  if (!sessionStart(host, profile)) return { running: 'no', pids: [] };
  const [processes, seesAll] = await Promise.all([studioProcesses(host, profile.dir), listsAllProcesses(host)]);
  const pids = processes?.map(({ pid }) => pid) ?? [];
  if (processes?.some(({ commandLine }) => commandLine !== undefined)) return { running: 'yes', pids };
  return { running: seesAll && processes?.length === 0 ? 'no' : 'unknown', pids };
}

export function limitByPortHolder(host: Host, profile: Profile): TimeoutForPort {
  return async (port) => {
    const [processes, state] = await Promise.all([
      checkStudioProcess(host, profile),
      inspectPort(host, port, { bind: false }),
    ]);
    return replyLimit({ ...processes, state });
  };
}

/** When Studio started: the time of session.running, a file that Studio creates at startup and removes on quitting. */
export function sessionStart(host: Host, profile: Profile): Date | undefined {
  return host.files.info(pathsOf(host).join(profile.dir, 'session.running'))?.modified;
}

/** Whether Studio was opened moments ago and has not yet logged whether it could bind its port. */
export function mayBeStarting(host: Host, profile: Profile): boolean {
  const start = sessionStart(host, profile)?.getTime();
  if (start === undefined || Math.abs(host.now().getTime() - start) > START_MS) return false;
  const { events } = readLogTail(host, profile);
  return !events.some(({ kind, at }) => at >= start && (kind === 'started' || kind === 'start-failed'));
}
