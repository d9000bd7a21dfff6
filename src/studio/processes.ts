import { looksLikeStudio } from '../model/of-studio/program.ts';
import type { Host } from '../platform/host.ts';
import { isSameRealPath, pathsOf } from '../platform/paths.ts';
import { hasNonDesktopHome, isOwnProcess, isReallyWithin } from '../platform/processes/owner.ts';
import { listProcesses, type RunningProcess } from '../platform/processes/list.ts';
import { toLocalPath } from '../platform/windows/wsl.ts';

/** Matches the flags of Studio processes that never serve agents: the stdio bridge, Electron helpers, headless runs. */
const WINDOWLESS_FLAG = /[\s"]--(?:mcp-stdio|type|build|test|lint)(?:[\s"=]|$)/;
/** Extracts the `--user-data-dir` path from a command line. The path may hold spaces, so it ends at a quote or flag. */
const PROFILE_FLAG = /[\s"]--user-data-dir[= ]"?(.+?)(?="| --|$)/;

export type Running = 'yes' | 'no' | 'unknown';

export interface RunningState {
  readonly running: Running;
  readonly pids: readonly number[];
}

/**
 * Lists the processes that may be the Studio app running with the settings folder `profileDir`. Processes whose command
 * line is unknown are included, though they may be Studio's stdio server. Undefined if listing fails.
 */
export async function studioProcesses(host: Host, profileDir: string): Promise<RunningProcess[] | undefined> {
  const all = await listProcesses(host, looksLikeStudio);
  return all?.filter(
    (each) =>
      looksLikeStudio(each.name) &&
      !WINDOWLESS_FLAG.test(each.commandLine ?? '') &&
      !isOnOtherProfile(host, each, profileDir),
  );
}

/** Whether a Studio process is known to use a settings folder other than `profileDir`. False when in doubt. */
function isOnOtherProfile(host: Host, studio: RunningProcess, profileDir: string): boolean {
  const typed = PROFILE_FLAG.exec(studio.commandLine ?? '')?.[1];
  // Without `--user-data-dir`, Studio keeps its settings under its own HOME. So if `profileDir` is under our HOME, a
  // Studio with a different HOME cannot be using it.
  if (typed === undefined)
    return isReallyWithin(host, host.home, profileDir) && (hasNonDesktopHome(host) || !isOwnProcess(host, studio));
  const named = toLocalPath(host, typed);
  if (!pathsOf(host).isAbsolute(named) || named.startsWith(`${profileDir} `)) return false;
  return !isSameRealPath(host, named, profileDir);
}
