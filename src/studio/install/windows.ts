import { win32 } from 'node:path';
import { variable, type Host } from '../../platform/host.ts';
import { localDataDir } from '../../platform/paths.ts';
import { readRegistry } from '../../platform/windows/registry.ts';
import { toWindowsPath, toWslPath, windowsHome } from '../../platform/windows/wsl.ts';

/** The installer's id, which electron-builder derives from Studio's appId, com.narraleaf.studio. */
const GUID = '85ac1c97-0e30-5b5b-b5fb-8020312e111b';
const FOLDER = 'NarraLeaf Studio';

export function windowsPlaces(host: Host): string[] {
  const fromWsl = windowsHome(host)?.localAppData;
  const local = host.platform === 'win32' ? localDataDir(host) : fromWsl && toWindowsPath(host, fromWsl);
  const parents = [local && win32.join(local, 'Programs'), variable(host, 'ProgramFiles') ?? 'C:\\Program Files'];
  return parents.flatMap((parent) => (parent ? executableIn(host, win32.join(parent, FOLDER)) : []));
}

/**
 * Finds Studio's executable in the install folder that the Windows registry records. The installer writes that folder
 * under the Software\<GUID> key, and not under the usual Uninstall key.
 */
export async function registeredPlaces(host: Host): Promise<string[]> {
  const folders = await registered(host, `Software\\${GUID}`, 'InstallLocation');
  return folders.flatMap((folder) => executableIn(host, folder));
}

export async function registeredVersion(host: Host): Promise<string | undefined> {
  const key = `Software\\Microsoft\\Windows\\CurrentVersion\\Uninstall\\${GUID}`;
  return (await registered(host, key, 'DisplayVersion'))[0];
}

async function registered(host: Host, key: string, name: string): Promise<string[]> {
  const keys = await Promise.all(['HKCU', 'HKLM'].map((hive) => readRegistry(host, `${hive}\\${key}`)));
  return keys.map((values) => values?.[name]).flatMap((value) => (typeof value === 'string' && value ? [value] : []));
}

function executableIn(host: Host, folder: string): string | [] {
  const path = win32.join(folder, 'NarraLeaf Studio.exe');
  return host.platform === 'win32' ? path : (toWslPath(host, path) ?? []);
}
