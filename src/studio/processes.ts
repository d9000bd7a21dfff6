import { looksLikeStudio } from '../model/of-studio/program.ts';
import type { Host } from '../platform/host.ts';
import { isSameRealPath, pathsOf } from '../platform/paths.ts';
import { hasNonDesktopHome, isOwnProcess, isReallyWithin } from '../platform/processes/owner.ts';
import { listProcesses, type RunningProcess } from '../platform/processes/list.ts';
import { toLocalPath } from '../platform/windows/wsl.ts';

/** Matches the flags of Studio processes that never serve agents: the stdio bridge, Electron helpers, headless runs. */
const NOT_WINDOWED = /[\s"]--(?:mcp-stdio|type|build|test|lint)(?:[\s"=]|$)/;
/**
 * Extracts `--user-data-dir` from a command line. The path may contain spaces, so it runs to a quote or the next flag.
 */
const PROFILE_FLAG = /[\s"]--user-data-dir[= ]"?(.+?)(?="| --|$)/;

export type Running = 'yes' | 'no' | 'unknown';

export interface Traces {
  readonly running: Running;
  readonly pids: readonly number[];
}

/**
 * The processes that may be the Studio app using the settings folder `profileDir`. One whose command line is unknown
 * could instead be Studio's windowless stdio bridge. Undefined when processes cannot be listed.
 */
export async function studioProcesses(host: Host, profileDir: string): Promise<RunningProcess[] | undefined> {
  const all = await listProcesses(host, { commandLinesOf: looksLikeStudio });
  return all?.filter(
    (each) =>
      looksLikeStudio(each.name) &&
      !NOT_WINDOWED.test(each.commandLine ?? '') &&
      !isOnOtherProfile(host, each, profileDir),
  );
}

/** Whether a Studio process is known to use another profile, by its `--user-data-dir` or home. False when in doubt. */
function isOnOtherProfile(host: Host, studio: RunningProcess, profileDir: string): boolean {
  const typed = PROFILE_FLAG.exec(studio.commandLine ?? '')?.[1];
  // Without `--user-data-dir`, Studio uses the profile in its own home. That rules it out only if it runs in another
  // home and our profile is inside ours.
  if (typed === undefined)
    return isReallyWithin(host, host.home, profileDir) && (hasNonDesktopHome(host) || !isOwnProcess(host, studio));
  const named = toLocalPath(host, typed);
  if (!pathsOf(host).isAbsolute(named) || named.startsWith(`${profileDir} `)) return false;
  return !isSameRealPath(host, named, profileDir);
}
