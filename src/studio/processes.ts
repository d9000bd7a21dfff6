import { looksLikeStudio } from '../model/studio-program.ts';
import type { Host } from '../platform/host.ts';
import { isSamePath, pathsOf } from '../platform/paths.ts';
import { listProcesses, type RunningProcess } from '../platform/processes.ts';
import { isWsl, toWslPath } from '../platform/wsl.ts';

/** The bridge, Electron's helpers and headless runs are the same executable, and never serve agents. */
const NOT_WINDOWED = /[\s"]--(?:mcp-stdio|type|build|test|lint)(?:[\s"=]|$)/;
/** The arguments arrive as one string, so a path with spaces runs up to a quote or the next flag. */
const PROFILE_FLAG = /[\s"]--user-data-dir[= ]"?(.+?)(?="| --|$)/;

/**
 * The processes that may be a windowed Studio on this profile; one without `commandLine` may as well be a bridge.
 * Nothing when the process list cannot be had.
 */
export async function studioProcesses(host: Host, profileDir: string): Promise<RunningProcess[] | undefined> {
  const all = await listProcesses(host, { commandLinesOf: looksLikeStudio });
  return all?.filter(
    ({ name, commandLine = '' }) =>
      looksLikeStudio(name) && !NOT_WINDOWED.test(commandLine) && !namesOtherProfile(host, commandLine, profileDir),
  );
}

/** Electron takes `--user-data-dir` for any program. In doubt, the process counts as this profile's. */
function namesOtherProfile(host: Host, commandLine: string, profileDir: string): boolean {
  const typed = PROFILE_FLAG.exec(commandLine)?.[1];
  if (typed === undefined) return false;
  const named = (isWsl(host) ? toWslPath(host, typed) : undefined) ?? typed;
  if (!pathsOf(host).isAbsolute(named) || named.startsWith(`${profileDir} `)) return false;
  return !isSamePath(host, host.files.realPath(named), host.files.realPath(profileDir));
}
