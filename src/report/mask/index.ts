import { HIDDEN, type KnownSecrets, Secret } from '../../model/secret.ts';
import type { Host } from '../../platform/host.ts';
import type { View } from '../view.ts';
import { accountMasker } from './account.ts';

// oxlint-disable no-control-regex -- finding control codes is the point
const COLOUR_AND_CURSOR_CODES = /\x1b\[[\d;?]*[@-~]/g;
const LINE_BREAKS = /[\t-\r\x85\u2028\u2029]+/g;
/** Matches C0 and C1 control characters, and the bidi marks that reorder text on screen. */
const CONTROLS = /[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
// oxlint-enable no-control-regex

const WORD_WITH_AT = /(?<!\S)\S*@\S*/g;
/** Matches `user:password` before `@host:port`, since a proxy address is often written without `http://`. */
const BARE_LOGIN = /(?<![\w.%-])[\w.%-]+:[^\\/]+(?=@[\w.-]+:\d)/;
const URL_TAIL = /(:\/\/[^\s?#]{0,2048}[?#])[^\s"')]+/g;
const TOKEN_LENGTH = 43;
const TOKEN_SHAPE = /[\w-]{43,}/g;
/** Matches an ordinary word or number, such as `garden`, `SecretGarden2`, `STUDIO` or `2026`. */
const WORD = /^(?:[a-z]*(?:[A-Z][a-z]+)*|[A-Z]+)\d*$/;
/** Matches the `user:password@` in a URL, even when the password contains a space. `host:port` is not matched. */
const SPACED_LOGIN = /(:\/\/)[^\s/@:]{1,100}:(?!\d+(?:[\s/,)]|$))[^@/]{1,100}@/g;

export function createMask(host: Host): View['mask'] {
  const { secrets } = host;
  let maskAccount: ((text: string) => string) | undefined;
  return (data) =>
    mapStrings(data, (text) => {
      const plain = asPlainLine(secrets.scrub(text));
      // Known secrets are removed a second time, now that the colour codes are gone. A colour code in the middle of a
      // token would have kept the first pass from recognising that token.
      const safe = hideInUrls(hideTokensIn(secrets.scrub(plain)));
      return (maskAccount ??= accountMasker(host))(safe);
    });
}

export function mapStrings<Data>(data: Data, change: (text: string) => string): Data {
  if (typeof data === 'string') return change(data) as Data;
  if (Array.isArray(data)) return data.map((item: unknown) => mapStrings(item, change)) as Data;
  if (!isPlainObject(data)) return data;
  const entries = Object.entries(data).map(([name, value]) => [change(name), mapStrings(value, change)]);
  return Object.fromEntries(entries) as Data;
}

/** Registers every token-shaped word in the user's input as a secret, since it may be a token that no file holds. */
export function registerTokensIn(secrets: KnownSecrets, text: string): void {
  for (const word of (text.match(TOKEN_SHAPE) ?? []).filter(mayHoldToken)) secrets.add(new Secret(word));
}

/** Hides every word shaped like a Studio token. Matching by shape also catches old tokens that we have never read. */
export function hideTokensIn(text: string): string {
  return text.replace(TOKEN_SHAPE, (word) => (mayHoldToken(word) ? HIDDEN : word));
}

/**
 * Whether `run`, a match of `TOKEN_SHAPE`, may contain a Studio access token. A long name such as `The-Secret-Garden-…`
 * does not count, unless it is exactly as long as a token.
 */
function mayHoldToken(run: string): boolean {
  if (!/[a-z]/.test(run) || !/[A-Z]/.test(run)) return false;
  return run.length === TOKEN_LENGTH || !run.split(/[_-]/).every((part) => WORD.test(part));
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || prototype === Object.prototype;
}

function asPlainLine(text: string): string {
  return text.replace(COLOUR_AND_CURSOR_CODES, '').replace(LINE_BREAKS, ' ').replace(CONTROLS, '\ufffd');
}

function hideInUrls(text: string): string {
  return text.replace(SPACED_LOGIN, `$1${HIDDEN}@`).replace(WORD_WITH_AT, hideLogin).replace(URL_TAIL, `$1${HIDDEN}`);
}

function hideLogin(word: string): string {
  const scheme = word.indexOf('://');
  if (scheme === -1) return word.replace(BARE_LOGIN, HIDDEN);
  const start = scheme + '://'.length;
  // Hide the URL's `user:password` up to the last `@`, because a password may contain `@` or `/`.
  // A URL such as `https://host/@name` has no login, and is returned unchanged.
  const end = word.lastIndexOf('@');
  if (end < start || /^[^:@/]*\//.test(word.slice(start))) return word;
  return `${word.slice(0, start)}${HIDDEN}${word.slice(end)}`;
}
