import type { JsonObject, KeyPath } from '../../model/json.ts';
import { Secret } from '../../model/secret.ts';
import type { Host } from '../../platform/host.ts';
import type { Credential, TokenSource } from '../entry.ts';
import { readVariable, type Expanded } from './variables.ts';

export function isAuthorization(header: string): boolean {
  return header.toLowerCase() === 'authorization';
}

/**
 * Works out which `Authorization` header a client would send, given the headers in a server's config entry. `native` is
 * true for a client that uses a Rust HTTP library instead of `fetch`.
 */
export function credentialOf(
  headers: readonly (readonly [string, Expanded])[],
  native = false,
): Credential | undefined {
  const values = headers.filter(([name]) => isAuthorization(name)).map(([, value]) => value);
  const last = values.at(-1);
  if (!last) return undefined;
  if (last.computed) return { kind: 'computed' };
  // Report an `Authorization` header that refers to a missing or empty token file, or to an unset variable. An unset
  // variable is harmless if the header reads `Bearer TOKEN` even without it.
  if (last.unset && (last.unset.tokenFile || !/^\s*bearer\s+[\w-]{24,}\s*$/i.test(last.text)))
    return { kind: 'unset', from: last.unset };
  // Join duplicate `Authorization` headers with a comma, as `fetch` does. A `native` client such as Codex sends just
  // one, chosen arbitrarily, so equal values count once and differing values are reported as a wrong token.
  const texts = values.map(({ text }) => (native ? text.replace(/[\r\n]/g, '\\n') : text));
  return sentHeader((native ? [...new Set(texts)] : texts).join(', '), last.from);
}

export function bearerFromVariable(raw: JsonObject, key: string, host: Host): Credential | undefined {
  const name = raw[key];
  if (typeof name !== 'string') return undefined;
  const { source: from, value } = readVariable(name, host);
  return value ? sentHeader(`Bearer ${value}`, from, [key]) : { kind: 'unset', from, via: [key] };
}

export function headersExceptAuthorization(headers: readonly (readonly [string, Expanded])[]): Map<string, string> {
  return new Map(headers.flatMap(([name, { text }]) => (isAuthorization(name) ? [] : [[name.toLowerCase(), text]])));
}

export function sentHeader(value: string, from?: TokenSource, via?: KeyPath): Credential {
  return { kind: 'header', value: new Secret(value), from, via };
}

/** Extracts the token from an `Authorization` header as Studio does: after `Bearer` (in any case) and white space. */
export function bearerToken(header: Secret): string | undefined {
  return /^bearer\s+(.+)$/i.exec(header.reveal().trim())?.[1];
}
