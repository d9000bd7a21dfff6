import { HIDDEN, Secret } from '../../model/secret.ts';
import type { Host } from '../../platform/host.ts';
import type { View } from '../view.ts';
import { accountMasker } from './account.ts';

// oxlint-disable no-control-regex -- finding control codes is the point
const COLOUR_AND_CURSOR_CODES = /\x1b\[[\d;?]*[@-~]/g;
const LINE_BREAKS = /[\t-\r\x85\u2028\u2029]+/g;
/** C0, C1, and the marks that reorder text on screen. */
const CONTROLS = /[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
// oxlint-enable no-control-regex

const WORD_WITH_AT = /(?<!\S)\S*@\S*/g;
/** A proxy is often written without its scheme. */
const BARE_LOGIN = /(?<![\w.%-])[\w.%-]+:[^\\/]+(?=@[\w.-]+:\d)/;
const URL_TAIL = /(:\/\/[^\s?#]{0,2048}[?#])[^\s"')]+/g;
/** Studio's tokens are 32 random bytes in base64url. */
const TOKEN_SHAPE = /(?<![\w-])[\w-]{43}(?![\w-])/g;

export function createMask(host: Host): View['mask'] {
  let maskAccount: ((text: string) => string) | undefined;
  return (data) =>
    mapStrings(data, (text) => {
      const safe = hideInUrls(hideTokensIn(Secret.scrub(asPlainLine(Secret.scrub(text)))));
      return /[\\/]/.test(safe) ? (maskAccount ??= accountMasker(host))(safe) : safe;
    });
}

/** A copy of plain data with every string changed, keys included. `change` also gets the key that the string is under. */
export function mapStrings<Data>(data: Data, change: (text: string, key?: string) => string, key?: string): Data {
  if (typeof data === 'string') return change(data, key) as Data;
  if (Array.isArray(data)) return data.map((item: unknown) => mapStrings(item, change, key)) as Data;
  if (!isPlainObject(data)) return data;
  const entries = Object.entries(data).map(([name, value]) => [change(name), mapStrings(value, change, name)]);
  return Object.fromEntries(entries) as Data;
}

/** Makes a secret of whatever is shaped like a token in typed text, which may hold one that no file does. */
export function noteTokensIn(text: string): Secret[] {
  return (text.match(TOKEN_SHAPE) ?? []).filter(isMixedCase).map((word) => new Secret(word));
}

/** Hides whatever is shaped like a token: an old one can turn up anywhere, and no file tells us what it was. */
export function hideTokensIn(text: string): string {
  return text.replace(TOKEN_SHAPE, (word) => (isMixedCase(word) ? HIDDEN : word));
}

function isMixedCase(word: string): boolean {
  return /[a-z]/.test(word) && /[A-Z]/.test(word);
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || prototype === Object.prototype;
}

function asPlainLine(text: string): string {
  return text.replace(COLOUR_AND_CURSOR_CODES, '').replace(LINE_BREAKS, ' ').replace(CONTROLS, '\ufffd');
}

/** A URL carries credentials before its host, or in its query. */
function hideInUrls(text: string): string {
  return (text.includes('@') ? text.replace(WORD_WITH_AT, hideLogin) : text).replace(URL_TAIL, `$1${HIDDEN}`);
}

function hideLogin(word: string): string {
  const scheme = word.indexOf('://');
  if (scheme === -1) return word.replace(BARE_LOGIN, HIDDEN);
  const start = scheme + '://'.length;
  // A password may itself hold an @ or a slash, so the login runs to the last @, unless a host and path came first.
  const end = word.lastIndexOf('@');
  if (end < start || /^[^:@/]*\//.test(word.slice(start))) return word;
  return `${word.slice(0, start)}${HIDDEN}${word.slice(end)}`;
}
