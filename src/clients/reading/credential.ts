import type { JsonObject, KeyPath } from '../../model/json.ts';
import { Secret } from '../../model/secret.ts';
import type { Host } from '../../platform/host.ts';
import type { Credential, TokenSource } from '../entry.ts';
import { readVariable, type Expanded } from './variables.ts';

export function isAuthorization(header: string): boolean {
  return header.toLowerCase() === 'authorization';
}

/** The credential that an entry's `Authorization` headers would send. `native`: the client uses a Rust HTTP library. */
export function credentialOf(
  headers: readonly (readonly [string, Expanded])[],
  native = false,
): Credential | undefined {
  const values = headers.filter(([name]) => isAuthorization(name)).map(([, value]) => value);
  const last = values.at(-1);
  if (!last) return undefined;
  if (last.computed) return { kind: 'computed' };
  // An unset variable is harmless if the header also has a whole token written out.
  if (last.unset && (last.unset.tokenFile || !/^\s*bearer\s+[\w-]{24,}\s*$/i.test(last.text)))
    return { kind: 'unset', from: last.unset };
  // `fetch` joins `Authorization` and `authorization` with a comma. Other clients pick either, so both must be right.
  const texts = values.map(({ text }) => (native ? text.replace(/[\r\n]/g, '\\n') : text));
  return sentHeader((native ? [...new Set(texts)] : texts).join(', '), last.from);
}

/** The credential of an entry whose `key` names a variable that holds the bare token, as `bearer_token_env_var` does. */
export function bearerFromVariable(raw: JsonObject, key: string, host: Host): Credential | undefined {
  const name = raw[key];
  if (typeof name !== 'string') return undefined;
  const { source: from, value } = readVariable(name, host);
  return value ? sentHeader(`Bearer ${value}`, from, [key]) : { kind: 'unset', from, via: [key] };
}

export function otherHeaders(headers: readonly (readonly [string, Expanded])[]): Map<string, string> {
  return new Map(headers.flatMap(([name, { text }]) => (isAuthorization(name) ? [] : [[name.toLowerCase(), text]])));
}

export function sentHeader(value: string, from?: TokenSource, via?: KeyPath): Credential {
  return { kind: 'header', value: new Secret(value), from, via };
}

/** The token in a header that Studio's own rule accepts: `Bearer` in any case, white space, then the token. */
export function bearerToken(header: Secret): string | undefined {
  return /^bearer\s+(.+)$/i.exec(header.reveal().trim())?.[1];
}
