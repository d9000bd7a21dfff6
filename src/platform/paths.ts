import { posix, win32, type PlatformPath } from 'node:path';
import { variable, type Host } from './host.ts';

export function pathsOf(host: Pick<Host, 'platform'>): Readonly<PlatformPath> {
  return host.platform === 'win32' ? win32 : posix;
}

export function inHome(host: Host, ...parts: string[]): string {
  return pathsOf(host).join(host.home, ...parts);
}

export function appDataDir(host: Host): string {
  if (host.platform === 'win32') return variable(host, 'APPDATA') ?? inHome(host, 'AppData', 'Roaming');
  return host.platform === 'darwin' ? inHome(host, 'Library', 'Application Support') : xdgConfigDir(host);
}

export function inAppData(host: Host, ...parts: string[]): string {
  return pathsOf(host).join(appDataDir(host), ...parts);
}

export function localDataDir(host: Host): string {
  if (host.platform === 'win32') return variable(host, 'LOCALAPPDATA') ?? inHome(host, 'AppData', 'Local');
  if (host.platform === 'darwin') return inHome(host, 'Library', 'Application Support');
  return variable(host, 'XDG_DATA_HOME') ?? inHome(host, '.local', 'share');
}

/**
 * The folder for this program's own data. On Windows it is outside AppData: when a packaged (MSIX) app such as Claude
 * Desktop starts us, new AppData folders are redirected to that app's private store.
 */
export function ownDataDir(host: Host): string {
  if (host.platform === 'win32') return inHome(host, '.narraleaf-doctor');
  return pathsOf(host).join(localDataDir(host), 'narraleaf-doctor');
}

export function xdgConfigDir(host: Host): string {
  return variable(host, 'XDG_CONFIG_HOME') ?? inHome(host, '.config');
}

export function ancestors(host: Host, folder: string): string[] {
  const parent = pathsOf(host).dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(host, parent)];
}

/** Compares two paths as text, ignoring case only on Windows. Symlinks are not followed. */
export function isSamePath(host: Host, a: string, b: string): boolean {
  const paths = pathsOf(host);
  return paths.relative(paths.resolve(host.cwd, a), paths.resolve(host.cwd, b)) === '';
}

export function isSameRealPath(host: Host, a: string, b: string): boolean {
  return isSamePath(host, host.files.realPath(a), host.files.realPath(b));
}

export function pathKey(host: Host, path: string): string {
  const absolute = pathsOf(host).resolve(host.cwd, path);
  return host.platform === 'win32' ? absolute.toLowerCase() : absolute;
}

/** Whether `path` is `folder` or lies under it. Case is ignored only on Windows, and symlinks are not followed. */
export function isWithin(host: Host, folder: string, path: string): boolean {
  const paths = pathsOf(host);
  const way = paths.relative(paths.resolve(host.cwd, folder), paths.resolve(host.cwd, path));
  return way !== '..' && !way.startsWith(`..${paths.sep}`) && !paths.isAbsolute(way);
}
