import { userInfo } from 'node:os';
import { readText } from '../files.ts';
import { variable, type Host } from '../host.ts';
import { detectIsolation } from '../isolation.ts';
import { appDataDir, inAppData, isSameRealPath, isWithin, pathsOf } from '../paths.ts';
import { realFileOf } from '../real-file.ts';
import { unlessSystemError } from '../system-error.ts';
import { isWsl } from '../windows/wsl.ts';
import { linuxProcess, type RunningProcess } from './list.ts';

/**
 * Whether a running process has the same home folder as this program, and so reads the same config files. True unless
 * the process is known to use another home folder, or has exited since it was listed.
 */
export function isOwnProcess(host: Host, { pid, name }: RunningProcess): boolean {
  if (host.platform !== 'linux') return true;
  const isInProc = (): boolean => linuxProcess(host, pid)?.name === name;
  // Under WSL, a process that is missing from /proc is assumed to run on Windows and to share our home folder.
  if (!isInProc()) return isWsl(host);
  // Call `isInProc` again, in case the process has just exited: `usesOurHome` returns true for an exited process.
  return usesOurHome(host, pid) && isInProc();
}

function usesOurHome(host: Host, pid: number): boolean {
  const variables = readText(host.files, `/proc/${pid}/environ`)?.split('\0') ?? [];
  const valueOf = (key: string): string | undefined =>
    variables.find((each) => each.startsWith(`${key}=`))?.slice(key.length + 1);
  const home = valueOf('HOME');
  if (!home) return !hasOnlyOtherDataOpen(host, pid);
  const settings = valueOf('XDG_CONFIG_HOME') || pathsOf(host).join(home, '.config');
  return isSameRealPath(host, home, host.home) || isSameRealPath(host, settings, appDataDir(host));
}

/**
 * Whether our home folder differs from that of desktop apps, which then read other config files than we do. macOS
 * starts apps with the account's real home folder, whatever HOME is in a terminal.
 */
export function hasNonDesktopHome(host: Host, accountHome = homeOfAccount(host)): boolean {
  // Root is excluded because, under sudo, HOME may differ from root's home folder and still be the desktop user's.
  if (host.platform === 'linux' || host.account === 'root' || !accountHome) return false;
  // On Windows, only a home folder under Temp counts as different. Any other custom home folder is assumed to be shared
  // with desktop apps, as when a portable launcher starts both those apps and this program.
  const temporary = pathsOf(host).join(accountHome, 'AppData', 'Local', 'Temp');
  if (host.platform === 'win32' && !isReallyWithin(host, temporary, host.home)) return false;
  return !isSameRealPath(host, accountHome, host.home) && isReallyWithin(host, host.home, appDataDir(host));
}

export function isReallyWithin(host: Host, folder: string, path: string): boolean {
  return isWithin(host, realFileOf(host, folder), realFileOf(host, path));
}

/** Whether we can see every running process. A container, Flatpak or Claude Code's sandbox may hide some. */
export async function listsAllProcesses(host: Host): Promise<boolean> {
  if (['FLATPAK_ID', 'SANDBOX_RUNTIME'].some((name) => variable(host, name))) return false;
  const isolation = await detectIsolation(host);
  return isolation === undefined || isolation.kind === 'wsl';
}

/**
 * Whether an Electron app runs with another home folder than ours, judging by the "Local Storage" files it has open.
 * This is a fallback for when /proc/PID/environ has no HOME: setting a process title overwrites that data.
 */
function hasOnlyOtherDataOpen(host: Host, pid: number): boolean {
  const { list, realPath } = host.files;
  const open = list(`/proc/${pid}/fd`).map((descriptor) => realPath(`/proc/${pid}/fd/${descriptor}`));
  const dataFolders = open.flatMap((file) => /^(.+?)\/Local Storage\//.exec(file)?.[1] ?? []);
  const isOurs = (folder: string): boolean =>
    isWithin(host, realPath(host.home), folder) ||
    list(appDataDir(host)).some((name) => isWithin(host, realPath(inAppData(host, name)), folder));
  return dataFolders.length > 0 && !dataFolders.some(isOurs);
}

function homeOfAccount({ account }: Host): string | undefined {
  const user = unlessSystemError(() => userInfo());
  return user?.username === account ? user.homedir : undefined;
}
