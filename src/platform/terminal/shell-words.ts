import { variable, type Host } from '../host.ts';
import { isWithin, pathsOf } from '../paths.ts';
import { findProgram } from '../processes/programs.ts';

type Shell = 'posix' | 'cmd' | 'powershell';

/** Tests whether a path, as written for a shell, may be printed. It may not if it contains the user's account name. */
export type IsShowable = (spelling: string) => boolean;

type Role = 'program' | 'script' | 'argument';

const ACCOUNT_VARIABLES = { posix: 'USER', cmd: 'USERNAME', powershell: 'USERNAME' };

/** Guesses the user's shell from environment variables. Asking Windows for the parent process takes half a second. */
function shellOf(host: Host): Shell {
  if (host.platform !== 'win32' || variable(host, 'MSYSTEM')) return 'posix';
  // PROMPT suggests cmd, but npm's .cmd launchers also set it under PowerShell. PowerShell is recognised by the `.CPL`
  // that it adds to PATHEXT, and not by PSModulePath, which installers set account-wide.
  const isUnderPowerShell = /(?:^|;)\.CPL(?:;|$)/i.test(variable(host, 'PATHEXT') ?? '');
  return variable(host, 'PROMPT') && !isUnderPowerShell ? 'cmd' : 'powershell';
}

/**
 * Returns the name that the user should type for a program on PATH. For a program installed by npm on Windows this is
 * `NAME.cmd`, because in PowerShell a bare `NAME` runs `NAME.ps1`, which the default execution policy blocks.
 */
export function commandToType(host: Host, name: string): string {
  const launcher = shellOf(host) === 'posix' ? undefined : findProgram(host, name);
  const hasScript = launcher?.endsWith('.cmd') && host.files.info(launcher.replace(/cmd$/, 'ps1'));
  return hasScript ? `${name}.cmd` : name;
}

export function pathAsShellWord(host: Host, path: string, role: Role, isShowable: IsShowable): string | undefined {
  const shell = shellOf(host);
  const paths = pathsOf(host);
  const relative = paths.relative(host.cwd, path) || '.';
  // Prefix `./` to a program's path, so that the shell does not search PATH, and to a path that starts with `-`.
  const isBare = role === 'program' ? !relative.startsWith(`..${paths.sep}`) : relative.startsWith('-');
  const asWord = (text: string): string => (role === 'argument' ? quoteArgument(host, text) : quote(host, text));
  const nearby = asWord(isBare && !paths.isAbsolute(relative) ? `.${paths.sep}${relative}` : relative);
  const fromHome = host.home && isWithin(host, host.home, path) ? paths.relative(host.home, path) : undefined;

  return [
    isWithin(host, host.cwd, path) ? nearby : undefined,
    fromHome === undefined ? undefined : underHome(host, fromHome, role),
    ...[nearby, asWord(path)].sort((a, b) => a.length - b.length),
    withAccountVariable(host, path),
  ]
    .filter((spelling) => spelling !== undefined)
    .map((word) => (shell === 'powershell' && role === 'program' && /^["']/.test(word) ? `& ${word}` : word))
    .find(isShowable);
}

function quote(host: Host, path: string): string {
  const shell = shellOf(host);
  const word = shell === 'posix' && host.platform === 'win32' ? path.replaceAll('\\', '/') : path;
  // Shells need no quotes around non-ASCII letters, but they do around a full-width space or a curly quote.
  const special = shell === 'posix' ? /[^\w./:@+\u00a1-\uffff-]|\s/ : /[^\w./:\\\u00a1-\uffff-]|[\s\u2013-\u201e]/;
  if (!special.test(word)) return word;
  if (shell === 'cmd') return `"${word}"`;
  if (shell === 'posix') return `'${word.replaceAll("'", String.raw`'\''`)}'`;
  return `'${word.replaceAll(/['\u2018-\u201b]/g, '$&$&')}'`;
}

/** Quotes a path argument. We may have guessed the shell wrong, so prefer quotes that suit both cmd and PowerShell. */
function quoteArgument(host: Host, path: string): string {
  const shell = shellOf(host);
  const word = quote(host, path);
  if (shell !== 'powershell' || word === path) return word;
  // When PowerShell runs a .cmd file, it strips the quotes from any argument that has no spaces, and cmd then treats &
  // and ^ as special characters. Such a path therefore needs two layers of quotes.
  if (/[&^]/.test(path) && !/\s/.test(path)) return quote(host, `"${path}"`);
  return /[$`\u201c-\u201e]/.test(path) ? word : `"${path}"`;
}

function underHome(host: Host, rest: string, role: Role): string {
  const shell = shellOf(host);
  if (shell === 'posix') return `~/${quote(host, rest)}`;
  // This CLI expands `~` in its own arguments, so `~` can stand for the home folder even in a Windows shell.
  if (role === 'argument') return quoteArgument(host, `~\\${rest}`);
  return shell === 'cmd' ? `"%USERPROFILE%\\${rest}"` : `"$HOME\\${inPowerShellString(rest)}"`;
}

function withAccountVariable(host: Host, path: string): string | undefined {
  const shell = shellOf(host);
  const name = ACCOUNT_VARIABLES[shell];
  if (!host.account || variable(host, name) !== host.account) return undefined;
  const parts = path.split(host.account);
  if (shell === 'posix') return parts.map((part) => quote(host, part)).join(`"$${name}"`);
  if (shell === 'cmd') return `"${parts.join(`%${name}%`)}"`;
  return `"${parts.map(inPowerShellString).join(`\${env:${name}}`)}"`;
}

function inPowerShellString(text: string): string {
  return text.replaceAll(/[$`\u201c-\u201e]/g, '`$&');
}
