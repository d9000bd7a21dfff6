import { isTemporaryPath, looksLikeStudio } from '../../model/of-studio/program.ts';
import { readText } from '../../platform/files.ts';
import type { Host } from '../../platform/host.ts';
import { pathsOf } from '../../platform/paths.ts';
import type { RunningProcess } from '../../platform/processes/list.ts';
import { isOnWindowsDrive, isWsl, toWslPath } from '../../platform/windows/wsl.ts';
import { appImageVersion, linuxPlaces } from './linux.ts';
import { bundleVersion, macosPlaces } from './macos.ts';
import { registeredPlaces, registeredVersion, windowsPlaces } from './windows.ts';
import { studioProcesses } from '../processes.ts';
import { locateProfile } from '../profile.ts';
import { sessionStart } from '../running.ts';

type PlaceFinder = (host: Host) => string[] | Promise<string[]>;

/**
 * Finds a path to Studio's executable that survives a restart, so that it can be written into an agent app's config.
 */
export async function findStudioExecutable(host: Host): Promise<string | undefined> {
  for (const findPlaces of placeFinders(host)) {
    const found = (await findPlaces(host)).find((path) => isUsable(host, path));
    if (found) return found;
  }
  return undefined;
}

export async function installedVersion(host: Host): Promise<string | undefined> {
  if (isWindowsStudio(host)) return registeredVersion(host);
  const executable = await findStudioExecutable(host);
  return executable === undefined ? undefined : versionAt(host, executable);
}

export function versionAt(host: Host, executable: string): string | undefined {
  return host.platform === 'darwin'
    ? bundleVersion(host, executable)
    : appImageVersion(host.files.realPath(executable));
}

/**
 * The functions that search for Studio's executable, fastest first. On Linux, however, running processes are searched
 * first, because an AppImage can be stored anywhere.
 */
function placeFinders(host: Host): PlaceFinder[] {
  if (isWindowsStudio(host)) return [windowsPlaces, registeredPlaces, runningPlaces];
  return host.platform === 'darwin' ? [macosPlaces, runningPlaces] : [runningPlaces, linuxPlaces];
}

function isWindowsStudio(host: Host): boolean {
  return host.platform === 'win32' || isOnWindowsDrive(host, locateProfile(host).dir);
}

function isUsable(host: Host, path: string): boolean {
  const info = pathsOf(host).isAbsolute(path) && !isTemporaryPath(path) ? host.files.info(path) : undefined;
  return info?.kind === 'file' && (info.executable !== false || isWindowsStudio(host));
}

/**
 * Returns the executable paths of running Studio processes. Returns none if the data folder that we check has no
 * session.running file, since any running Studio must then be using another data folder.
 */
async function runningPlaces(host: Host): Promise<string[]> {
  const profile = locateProfile(host);
  if (!sessionStart(host, profile)) return [];
  const processes = (await studioProcesses(host, profile.dir)) ?? [];
  return processes.flatMap((each) => pathsOfProcess(host, each));
}

function pathsOfProcess(host: Host, { pid, executable = '', commandLine = '' }: RunningProcess): string[] {
  // An AppImage runs from a temporary mount. The path of the AppImage file itself is in its APPIMAGE variable.
  if (host.platform === 'linux' && isTemporaryPath(executable)) {
    const variables = readText(host.files, `/proc/${pid}/environ`)?.split('\0') ?? [];
    return variables.flatMap((each) => /^APPIMAGE=(.+)/s.exec(each)?.[1] ?? []);
  }
  const paths = [executable, commandLine.split(' -', 1)[0] ?? ''].filter(looksLikeStudio);
  return paths.map((path) => (isWsl(host) ? toWslPath(host, path) : undefined) ?? path);
}
