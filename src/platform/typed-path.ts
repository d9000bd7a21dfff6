import type { Host } from './host.ts';
import { pathsOf } from './paths.ts';

/** The absolute path that someone meant. Our reports write the home folder as `~`, which cmd hands over as it is. */
export function typedPath(host: Host, typed: string): string {
  const isWindows = host.platform === 'win32';
  // In cmd, "C:\art\" arrives with a quote in place of its last backslash. No Windows name can hold one.
  const path = isWindows ? typed.replaceAll('"', '').replace(/^[a-z]:$/i, '$&\\') : typed;
  const isInHome = (isWindows ? /^~(?:[\\/]|$)/ : /^~(?:\/|$)/).test(path);
  return pathsOf(host).resolve(host.cwd, isInHome ? host.home + path.slice(1) : path);
}
