import { REFUSAL_CODES } from '../../model/of-studio/refusal.ts';
import type { Host } from '../../platform/host.ts';
import { pathsOf } from '../../platform/paths.ts';
import { windowsHome } from '../../platform/windows/wsl.ts';
import { findingWords, knownWords, type KnownWords } from './known-words.ts';

const USER = '<user>';
const SEPARATOR = String.raw`[\\/]+`;
/** A regex lookahead for the end of a folder name. It avoids `\p{…}` classes, which take milliseconds to compile. */
const NAME_END = String.raw`(?=$|[\\/\s"'\x60:;,)\]>、。，」）”]|\.(?:\s|$))`;

/** Matches the account name in any home path, such as /mnt/c/Users/NAME, an 8.3 short path or another computer's. */
const ANY_HOME =
  /((?:[\\/]Users|[\\/]Documents and Settings|(?<![\w.~-])\/home|(?:\/var|\/usr|wsl[^\\]*\\[^\\]+)[\\/]home)[\\/]+)((?:[^\s\\/"<>:]+[ \u3000]){1,3}[^\s\\/"<>:]+(?=$|[\\/])|[^\s\\/"<>:]+(?=[\\/])|[^\s\\/"<>:,)]*[^\s\\/"'<>:,).])/gi;
/** Matches the account name in a home path whose slashes are percent-encoded, as in a URL. */
const ENCODED_HOME = /(%(?:5C|2F)(?:Users|home)(?:%5C|%2F)+)((?:(?!%5C|%2F)(?:%[\dA-F]{2}|[\w.~+-]))+)/gi;
const SHARED_HOMES = /^(?:public|shared|default|all users|linuxbrew)$/i;

/**
 * Account names that are also common folder names. Such a name is masked only where an account name is expected, as
 * after `/home/`. For a user called `config`, masking every `config` would mangle paths and reveal the name.
 */
const ORDINARY_NAMES = new Set(
  `admin agent app application applications apps bin cache claude code codex config copilot cursor data default desktop
   dev doctor documents downloads etc files gemini hidden home lib library local localhost log logs main mcp media mnt
   narraleaf node npm opencode opt packages plugins program programs project projects public roaming root run server
   settings share studio support system temp test tmp user users usr var vscode windows work`.split(/\s+/),
);

/** Account names that are also everyday words. They are masked in paths, but left alone in sentences. */
const EVERYDAY_WORDS = `add allowed and art author bill book changed client command default draft editor endpoint error
  fail folder game grant guest mark max may mend name new nobody not note novel one owner page pass read remove rose
  scene script set start story text the tool update voice warn will word write writer you
  ユーザー 作者 管理者 用户 管理员`;

export function accountMasker(host: Host): (text: string) => string {
  const home = homePattern(host);
  const accounts = [host.account, pathsOf(host).basename(host.home), windowsHome(host)?.account ?? ''];
  const names = [...new Set(accounts)].filter(Boolean).flatMap(unicodeForms);
  const spellings = names.filter(isDistinctive).flatMap((name) => [name, encodeURIComponent(name)]);
  const anywhere = new RegExp(anyOf(spellings.sort((a, b) => b.length - a.length)), 'gi');
  let known: KnownWords | undefined;
  let everyday: ReadonlySet<string> | undefined;
  const asMount = new RegExp(
    String.raw`((?:/media|/Volumes|(?<![a-z])[a-z]:)${SEPARATOR})(?:${anyOf(names.filter(canBeMount))})${NAME_END}`,
    'gi',
  );
  // A one-character name such as 王 is part of many words, so it is masked only as a whole folder name.
  const letters = anyOf(names.filter((name) => /^[^ -~]$/u.test(name)));
  const asFolder = new RegExp(String.raw`(?<=[\\/])(?:${letters})${NAME_END}`, 'g');

  const hideHome = (whole: string, parent: string, name: string, at: number, text: string): string => {
    // Do not mask `alice` in a path such as `src/users/alice`. A lower-case `users` under another folder is most likely
    // part of a project, and does not hold home folders.
    const isOrdinary = /^[\\/]users/.test(parent) && /[\w-]{2}/.test(text.slice(Math.max(0, at - 2), at));
    return isOrdinary || SHARED_HOMES.test(name) ? whole : parent + USER;
  };

  return (text) => {
    const masked = (home ? text.replace(home, '~') : text)
      .replace(ANY_HOME, hideHome)
      .replace(ENCODED_HOME, hideHome)
      .replace(asMount, `$1${USER}`)
      .replace(asFolder, USER);
    return masked.replace(anywhere, (name: string, at: number) => {
      if (!standsAlone(masked, at, at + name.length)) return name;
      const word = wordAround(masked, at, at + name.length);
      // The account name is not masked when it is only part of a well-known name. For example, a user called `mac`
      // still sees `MacOS`, and a user called `leaf` still sees `NarraLeaf`.
      if (word !== name && (/^narraleaf$/i.test(word) || (known ??= knownWords()).pathName(word))) return name;
      everyday ??= everydayWords();
      // An account name that is an everyday word, such as `mark`, is masked only from the text's first file path
      // onwards. Before any path, it is probably just the word.
      const firstPath = everyday.has(name.toLowerCase()) ? masked.search(/(?<!\S)\S*[\\/]/) : 0;
      return firstPath !== -1 && at >= firstPath ? USER : name;
    });
  };
}

/**
 * Whether the account name at `start` to `end` has a word boundary on both sides. A possessive `s` (`Hanakos-MacBook`),
 * camel case (`myHanako`) and a URL escape (`%5Chanako`) count as boundaries.
 */
function standsAlone(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 3), start);
  const starts = !/[a-z]$/i.test(before) || /%[\da-f]{2}$/i.test(before) || isCamelCaseBoundary(text, start);
  return starts && (/^s?(?![a-z])/i.test(text.slice(end, end + 2)) || isCamelCaseBoundary(text, end));
}

function wordAround(text: string, start: number, end: number): string {
  let [from, to] = [start, end];
  while (/[a-z]/i.test(text.charAt(from - 1))) from--;
  while (/[a-z]/i.test(text.charAt(to))) to++;
  return text.slice(from, to);
}

function isCamelCaseBoundary(text: string, at: number): boolean {
  return /[a-z][A-Z]/.test(text.slice(at - 1, at + 1));
}

function everydayWords(): Set<string> {
  const words = [EVERYDAY_WORDS, ...findingWords(), ...REFUSAL_CODES].join(' ');
  const withCamelCaseSplit = `${words} ${words.replaceAll(/(?<=[a-z])(?=[A-Z])/g, ' ')}`;
  return new Set(withCamelCaseSplit.toLowerCase().split(/[\s._-]+/));
}

function homePattern(host: Host): RegExp | undefined {
  if (!host.home) return undefined;
  const spellings = [...new Set([host.home, host.files.realPath(host.home)].flatMap(unicodeForms))]
    .map((home) => home.replace(/[\\/]+$/, ''))
    .filter((home) => /[\\/]/.test(home))
    .sort((a, b) => b.length - a.length)
    .map((home) =>
      home
        .split(/[\\/]/)
        .map(escapeRegex)
        .join(String.raw`(?:/|\\{1,2})`),
    );
  if (spellings.length === 0) return undefined;
  return new RegExp(`(?<![\\w.~-])(?:${spellings.join('|')})${NAME_END}`, host.platform === 'linux' ? 'g' : 'gi');
}

function isDistinctive(name: string): boolean {
  const isAscii = /^[ -~]*$/.test(name);
  return name.length >= (isAscii ? 3 : 2) && !/^\d+$/.test(name) && !ORDINARY_NAMES.has(name.toLowerCase());
}

/** Whether to mask the account name after a drive or mount point, as in `D:\NAME`. False for names like `Temp`. */
function canBeMount(name: string): boolean {
  return !/^(?:users|windows|temp)$/i.test(name);
}

/** The NFC and NFD forms of a text, since macOS may return が as か plus a combining mark. */
function unicodeForms(text: string): string[] {
  return /^[ -~]*$/.test(text) ? [text] : [text.normalize('NFC'), text.normalize('NFD')];
}

function anyOf(texts: readonly string[]): string {
  return texts.map(escapeRegex).join('|') || '(?!)';
}

function escapeRegex(text: string): string {
  return text.replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}
