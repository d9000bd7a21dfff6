import { variable, type Host } from '../host.ts';
import { pathsOf } from '../paths.ts';

/**
 * Turns a path that a user typed into an absolute path. A leading `~` is expanded here, because our reports print paths
 * with `~` and Windows' cmd does not expand it.
 */
export function typedPath(host: Host, typed: string): string {
  const isWindows = host.platform === 'win32';
  const path = isWindows ? asWindowsPath(host, typed) : typed;
  const isInHome = (isWindows ? /^~(?:[\\/]|$)/ : /^~(?:\/|$)/).test(path);
  return pathsOf(host).resolve(host.cwd, isInHome ? host.home + path.slice(1) : path);
}

function asWindowsPath(host: Host, typed: string): string {
  // From cmd, "C:\art\" arrives as C:\art" because \" is read as an escaped quote. No Windows file name contains a
  // quote, so all quotes can be removed.
  const unquoted = typed.replaceAll('"', '').replace(/^[a-z]:$/i, '$&\\');
  // Japanese fonts draw a backslash as ¥, so users type C:¥Users. If ¥ follows a drive letter, `~` or %VAR%, treat
  // every ¥ in the path as a backslash.
  const path = /^(?:[a-z]:|~|%\w+%)[¥￥]/i.test(unquoted) ? unquoted.replaceAll(/[¥￥]/g, '\\') : unquoted;
  // Expands a leading variable such as %APPDATA%, which manuals write but PowerShell does not expand.
  return path.replace(/^%(\w+)%/, (whole, name: string) => variable(host, name) ?? whole);
}
