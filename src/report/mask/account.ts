import type { Host } from '../../platform/host.ts';
import { pathsOf } from '../../platform/paths.ts';
import { windowsHome } from '../../platform/wsl.ts';

const USER = '<user>';
const SEPARATOR = String.raw`[\\/]+`;
/** The end of a folder's name. Written without Unicode classes, which take milliseconds to compile. */
export const NAME_END = String.raw`(?=$|[\\/\s"'\x60:;,)\]>、。，」）”]|\.(?:\s|$))`;

/** Any home folder names an account: Windows' as WSL sees it, an 8.3 short name, or one from another computer. */
const ANY_HOME =
  /((?:[\\/]Users|[\\/]Documents and Settings|(?<![\w.~-])\/home|(?:\/var|\/usr|wsl[^\\]*\\[^\\]+)[\\/]home)[\\/]+)((?:[^\s\\/"<>:]+[ \u3000]){1,3}[^\s\\/"<>:]+(?=$|[\\/])|[^\s\\/"<>:]+(?=[\\/])|[^\s\\/"<>:,)]*[^\s\\/"'<>:,).])/gi;
const SHARED_HOMES = /^(?:public|shared|default|all users|linuxbrew)$/i;

/** Account names that are also ordinary parts of a path. Masking those parts would mangle them, and give the name away. */
const ORDINARY_NAMES = new Set(
  `admin agent app application applications apps bin cache claude code codex config copilot cursor data default desktop
   dev doctor documents downloads etc files gemini hidden home lib library local localhost log logs main mcp media mnt
   narraleaf node npm opencode opt packages plugins program programs project projects public roaming root run server
   settings share studio support system temp test tmp user users usr var vscode windows work`.split(/\s+/),
);

/** Shows the home folder as `~`, and hides the account's name in every other path. */
export function accountMasker(host: Host): (text: string) => string {
  const home = homePattern(host);
  const accounts = [host.account, pathsOf(host).basename(host.home), windowsHome(host)?.account ?? ''];
  const names = [...new Set(accounts)].filter(Boolean).flatMap(bothForms);
  const distinctive = names.filter(isDistinctive).map(literal).join('|');
  const anywhere = new RegExp(`(?<![a-z])(?:${distinctive})(?![a-z])`, 'gi');
  const asMount = new RegExp(
    String.raw`((?:/media|/Volumes|(?<![a-z])[a-z]:)${SEPARATOR})(?:${names.filter(canBeMount).map(literal).join('|') || '(?!)'})${NAME_END}`,
    'gi',
  );
  // 王 is a whole name, and also part of many words.
  const letters = names.filter((name) => /^[^ -~]$/u.test(name)).join('|') || '(?!)';
  const asFolder = new RegExp(String.raw`(?<=[\\/])(?:${letters})${NAME_END}`, 'g');

  return (text) => {
    const masked = (home ? text.replace(home, '~') : text)
      .replace(ANY_HOME, (whole, parent: string, name: string) => (SHARED_HOMES.test(name) ? whole : parent + USER))
      .replace(asMount, `$1${USER}`)
      .replace(asFolder, USER);
    if (!distinctive) return masked;
    // Words before the first path are prose.
    const start = Math.max(0, masked.search(/(?<!\S)\S*[\\/]/));
    return masked.slice(0, start) + masked.slice(start).replace(anywhere, USER);
  };
}

/** The home as given and with its links resolved, with either kind of slash. A home at a disk's root hides nothing. */
function homePattern(host: Host): RegExp | undefined {
  if (!host.home) return undefined;
  const spellings = [...new Set([host.home, host.files.realPath(host.home)].flatMap(bothForms))]
    .map((home) => home.replace(/[\\/]+$/, ''))
    .filter((home) => /[\\/]/.test(home))
    .sort((a, b) => b.length - a.length)
    .map((home) =>
      home
        .split(/[\\/]/)
        .map(literal)
        .join(String.raw`(?:/|\\{1,2})`),
    );
  if (spellings.length === 0) return undefined;
  return new RegExp(`(?<![\\w.~-])(?:${spellings.join('|')})${NAME_END}`, host.platform === 'linux' ? 'g' : 'gi');
}

function isDistinctive(name: string): boolean {
  const isAscii = /^[ -~]*$/.test(name);
  return name.length >= (isAscii ? 3 : 2) && !/^\d+$/.test(name) && !ORDINARY_NAMES.has(name.toLowerCase());
}

/** Directly under a drive or a mount point, even an ordinary name is the account's, unless Windows put it there. */
function canBeMount(name: string): boolean {
  return !/^(?:users|windows|temp)$/i.test(name);
}

/** macOS may hand back が as か and a combining mark. */
function bothForms(text: string): string[] {
  return /^[ -~]*$/.test(text) ? [text] : [text.normalize('NFC'), text.normalize('NFD')];
}

/** The pattern that matches exactly this text. */
export function literal(text: string): string {
  return text.replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}
