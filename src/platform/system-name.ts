import { LANGUAGES, type Language } from '../model/language.ts';
import { readText } from './files.ts';
import { variable, type Host } from './host.ts';
import { isWsl } from './windows/wsl.ts';

const FIRST_WINDOWS_11_BUILD = 22_000;

export function systemName(host: Host): string {
  const [major = 0, , build = 0] = host.release.split('.').map((part) => Number.parseInt(part, 10));
  if (host.platform === 'linux') return `Linux ${host.arch}${isWsl(host) ? ' (WSL)' : ''}`;
  if (host.platform === 'darwin') return `macOS ${macosVersion(host) ?? `(Darwin ${host.release})`} ${host.arch}`;
  // Windows 11 still reports version 10.0, so only the build number tells it from Windows 10.
  if (major !== 10) return `Windows NT ${host.release} ${host.arch}`;
  return `Windows ${build >= FIRST_WINDOWS_11_BUILD ? 11 : 10} ${host.arch}`;
}

export function systemLanguage(host: Host): Language {
  const spoken = preferredLocales(host).map((locale) => locale.toLowerCase().split(/[-_.@]/)[0]);
  return spoken.flatMap((code) => LANGUAGES.filter((language) => language === code))[0] ?? 'en';
}

/** The macOS version, such as "15" or "10.15". It cannot be derived reliably from the Darwin kernel's version. */
function macosVersion({ files }: Host): string | undefined {
  const plist = readText(files, '/System/Library/CoreServices/SystemVersion.plist');
  return plist?.match(/<key>ProductVersion<\/key>\s*<string>(10\.\d+|\d+)/)?.[1];
}

/**
 * The user's locales, most preferred first. As in gettext, those in the LANGUAGE variable come before the one in
 * LC_ALL, LC_MESSAGES or LANG, and LANGUAGE is ignored if that locale is "C" or "POSIX".
 */
function preferredLocales(host: Host): string[] {
  const locale = variable(host, 'LC_ALL') ?? variable(host, 'LC_MESSAGES') ?? variable(host, 'LANG');
  const isPlain = locale !== undefined && /^(C|POSIX)\b/.test(locale);
  const named = isPlain ? [] : [...(variable(host, 'LANGUAGE')?.split(':') ?? []), ...(locale ? [locale] : [])];
  // Intl is slow to start, so use it only if no environment variable names a locale. Never use it on Linux, where it
  // only reads those variables.
  return named.length > 0 || host.platform === 'linux' ? named : [new Intl.Collator().resolvedOptions().locale];
}
