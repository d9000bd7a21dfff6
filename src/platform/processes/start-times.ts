import { readText } from '../files.ts';
import type { Host } from '../host.ts';
import { linuxProcesses, listProcesses, psColumn, type RunningProcess } from './list.ts';
import { hasNonDesktopHome, isOwnProcess } from './owner.ts';

/** /proc counts time in ticks of `USER_HZ`, which is 100 on every architecture that Node.js runs on. */
const TICK_MS = 10;
/** The zero-based index of `starttime` among the fields of /proc/PID/stat that follow the program's name. */
const START_FIELD = 19;

export type StartedProcess = RunningProcess & { readonly startedAt: number };

/**
 * Lists the current user's processes whose names pass `isWanted`, with their start times. On Windows this starts
 * PowerShell, but only if a name matches. Under WSL, Windows' processes are left out, as they read other config files.
 */
export async function ownProcessesNamed(host: Host, isWanted: (name: string) => boolean): Promise<StartedProcess[]> {
  if (hasNonDesktopHome(host)) return [];
  const listed = host.platform === 'linux' ? linuxProcesses(host, isWanted) : await listProcesses(host, isWanted);
  // On Windows a process with no command line belongs to another account or is elevated, so it is left out.
  const named = (listed ?? []).filter(({ name, commandLine }) => isWanted(name) && commandLine !== undefined);
  const elapsed = host.platform === 'darwin' && named.length > 0 ? await psColumn(host, 'etime', '-x') : undefined;

  return named.flatMap((each) => {
    const startedAt =
      host.platform === 'linux' ? linuxStart(host, each) : (each.startedAt ?? macosStart(host, elapsed?.get(each.pid)));
    return startedAt === undefined || Number.isNaN(startedAt) ? [] : [{ ...each, startedAt }];
  });
}

function linuxStart(host: Host, running: RunningProcess): number | undefined {
  const read = (file: string): string | undefined => readText(host.files, `/proc/${file}`);
  // /proc/PID/environ is readable only for the current user's processes, so it shows whether this process is ours.
  if (read(`${running.pid}/environ`) === undefined || !isOwnProcess(host, running)) return undefined;
  const stat = read(`${running.pid}/stat`) ?? '';
  const ticks = Number(stat.slice(stat.lastIndexOf(')') + 2).split(' ')[START_FIELD]);
  const uptimeMs = Number.parseFloat(read('uptime') ?? '') * 1000;
  return host.now().getTime() - uptimeMs + ticks * TICK_MS;
}

/** Converts the elapsed time that ps prints, `[[days-]hours:]minutes:seconds` in any language, to a start time. */
function macosStart(host: Host, elapsed: string | undefined): number | undefined {
  if (elapsed === undefined) return undefined;
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = elapsed.trim().split(/[-:]/).map(Number).reverse();
  return host.now().getTime() - (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000;
}
