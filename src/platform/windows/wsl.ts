import { posix } from 'node:path';
import { readText } from '../files.ts';
import { variable, type Host } from '../host.ts';

const STOCK_ACCOUNTS = /^(all users|default|default user|defaultuser\d+|public|wsiaccount)$/i;

export interface WindowsHome {
  /** The name of the Windows home folder, which may differ from the Linux account's name. */
  readonly account: string;
  readonly appData: string;
  readonly localAppData: string;
}

export function isWsl(host: Host): boolean {
  if (host.platform !== 'linux') return false;
  if (variable(host, 'WSL_DISTRO_NAME') !== undefined) return true;
  const exists = (path: string): boolean => host.files.info(path) !== undefined;
  // Containers are excluded: Docker Desktop runs them on WSL's kernel, but they cannot reach Windows' files.
  return (/microsoft/i.test(host.release) || exists('/run/WSL')) && !['/.dockerenv', '/run/.containerenv'].some(exists);
}

export function windowsHome(host: Host): WindowsHome | undefined {
  if (!isWsl(host)) return undefined;
  const hasAppData = (home: string): boolean => host.files.info(`${home}/AppData/Roaming`)?.kind === 'folder';
  const home = hintedHomes(host).find(hasAppData) ?? likeliestHome(host, listedHomes(host).filter(hasAppData));
  if (home === undefined) return undefined;
  return {
    account: posix.basename(home),
    appData: `${home}/AppData/Roaming`,
    localAppData: `${home}/AppData/Local`,
  };
}

export function toWslPath(host: Host, windowsPath: string): string | undefined {
  const path = windowsPath.replaceAll('\\', '/');
  const [, drive, onDrive = ''] = /^([a-z]):(\/.*)?$/i.exec(path) ?? [];
  if (drive) return posix.resolve(mountRoot(host), `${drive.toLowerCase()}${onDrive}`);
  const [, distro, inDistro = '/'] = /^\/\/wsl(?:\$|\.localhost)\/([^/]+)(\/.*)?$/i.exec(path) ?? [];
  return distro && distro.toLowerCase() === variable(host, 'WSL_DISTRO_NAME')?.toLowerCase() ? inDistro : undefined;
}

export function toLocalPath(host: Host, path: string): string {
  return (isWsl(host) ? toWslPath(host, path) : undefined) ?? path;
}

export function toWindowsPath(host: Host, wslPath: string): string | undefined {
  const path = posix.resolve(host.cwd, wslPath);
  const [drive = '', ...rest] = posix.relative(mountRoot(host), path).split('/');
  if (/^[a-z]$/.test(drive)) return `${drive.toUpperCase()}:\\${rest.join('\\')}`;
  const distro = variable(host, 'WSL_DISTRO_NAME');
  return distro && `\\\\wsl.localhost\\${distro}${path.replaceAll('/', '\\')}`;
}

export function isOnWindowsDrive(host: Host, wslPath: string): boolean {
  return isWsl(host) && /^[A-Z]:/.test(toWindowsPath(host, wslPath) ?? '');
}

function mountRoot(host: Host): string {
  const sections = (readText(host.files, '/etc/wsl.conf') ?? '').split(/^\s*\[/m);
  const automount = sections.find((section) => /^automount\]/i.test(section)) ?? '';
  return /^\s*root\s*=\s*["']?(\/[^"'#\r\n]*)/im.exec(automount)?.[1]?.trim() ?? '/mnt';
}

/**
 * Guesses the Windows user's home folder from inside WSL. The clues are variables such as USERPROFILE, which Windows
 * may pass on through WSLENV, and the AppData folders that WSL adds to PATH.
 */
function hintedHomes(host: Host): string[] {
  const passedOn = ['USERPROFILE', 'APPDATA', 'LOCALAPPDATA'].flatMap((name) => variable(host, name) ?? []);
  const onPath = (variable(host, 'PATH') ?? '').split(':').filter((folder) => /\/AppData\//i.test(folder));
  return [...passedOn, ...onPath]
    .map((path) => (toWslPath(host, path) ?? path).replace(/\/AppData\/.*|\/$/i, ''))
    .filter((path) => posix.isAbsolute(path));
}

function listedHomes(host: Host): string[] {
  const users = posix.join(mountRoot(host), 'c', 'Users');
  return host.files
    .list(users)
    .filter((name) => !STOCK_ACCOUNTS.test(name))
    .map((name) => `${users}/${name}`);
}

function likeliestHome(host: Host, homes: readonly string[]): string | undefined {
  if (homes.length === 1) return homes[0];
  return homes.find((home) => posix.basename(home).toLowerCase() === host.account.toLowerCase());
}
