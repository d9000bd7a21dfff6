import { variable, type Host } from '../host.ts';
import { isWithin, pathsOf } from '../paths.ts';

type Shell = 'posix' | 'cmd' | 'powershell';

/** Whether a way of writing a path may be printed. It may not when it contains the user's account name. */
export type IsShowable = (spelling: string) => boolean;

const ACCOUNT_VARIABLES = { posix: 'USER', cmd: 'USERNAME', powershell: 'USERNAME' };

/** Guesses the user's shell from environment variables. Asking Windows for the parent process takes half a second. */
function shellOf(host: Host): Shell {
  if (host.platform !== 'win32' || variable(host, 'MSYSTEM')) return 'posix';
  // PowerShell adds the user's own module folder to PSModulePath, which survives npm's cmd.exe shims.
  const moduleFolders = variable(host, 'PSModulePath')?.split(';') ?? [];
  const ownModules = moduleFolders.find((folder) => isWithin(host, host.home, folder)) ?? '';
  if (/PowerShell[\\/]Modules/i.test(ownModules)) return 'powershell';
  return variable(host, 'PROMPT') ? 'cmd' : 'powershell';
}

/** Writes `path` as one quoted word for the user's shell. Undefined when every form would reveal the account name. */
export function spellPath(
  host: Host,
  path: string,
  role: 'program' | 'argument',
  isShowable: IsShowable,
): string | undefined {
  const shell = shellOf(host);
  const paths = pathsOf(host);
  const relative = paths.relative(host.cwd, path) || '.';
  // A relative path needs `./` if it is a program, which the shell would seek on PATH, or if it looks like a flag.
  const isBare = role === 'program' ? !relative.startsWith(`..${paths.sep}`) : relative.startsWith('-');
  const nearby = quote(host, isBare && !paths.isAbsolute(relative) ? `.${paths.sep}${relative}` : relative);
  const fromHome = host.home && isWithin(host, host.home, path) ? paths.relative(host.home, path) : undefined;

  return [
    isWithin(host, host.cwd, path) ? nearby : undefined,
    fromHome === undefined ? undefined : underHome(host, fromHome),
    ...[nearby, quote(host, path)].sort((a, b) => a.length - b.length),
    withAccountVariable(host, path),
  ]
    .filter((spelling) => spelling !== undefined)
    .map((word) => (shell === 'powershell' && role === 'program' && /^["']/.test(word) ? `& ${word}` : word))
    .find(isShowable);
}

function quote(host: Host, path: string): string {
  const shell = shellOf(host);
  const word = shell === 'posix' && host.platform === 'win32' ? path.replaceAll('\\', '/') : path;
  // Letters outside ASCII are ordinary to every shell, but a full-width space or a curly quote is not.
  const special = shell === 'posix' ? /[^\w./:@+\u00a1-\uffff-]|\s/ : /[^\w./:\\\u00a1-\uffff-]|[\s\u2013-\u201e]/;
  if (!special.test(word)) return word;
  if (shell === 'cmd') return `"${word}"`;
  return `'${shell === 'posix' ? word.replaceAll("'", String.raw`'\''`) : word.replaceAll(/['\u2018-\u201b]/g, '$&$&')}'`;
}

function underHome(host: Host, rest: string): string {
  const shell = shellOf(host);
  if (shell === 'posix') return `~/${quote(host, rest)}`;
  return shell === 'cmd' ? `"%USERPROFILE%\\${rest}"` : `"$HOME\\${inPowerShellString(rest)}"`;
}

function withAccountVariable(host: Host, path: string): string | undefined {
  const shell = shellOf(host);
  const name = ACCOUNT_VARIABLES[shell];
  if (!host.account || variable(host, name) !== host.account) return undefined;
  const parts = path.split(host.account);
  if (shell === 'posix') return parts.map((part) => quote(host, part)).join(`"$${name}"`);
  return `"${shell === 'cmd' ? parts.join(`%${name}%`) : parts.map(inPowerShellString).join(`\${env:${name}}`)}"`;
}

function inPowerShellString(text: string): string {
  return text.replaceAll(/[$`\u201c-\u201e]/g, '`$&');
}
