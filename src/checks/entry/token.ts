import type { Credential, HttpEntry, TokenSource } from '../../clients/entry.ts';
import { bearerToken } from '../../clients/reading/credential.ts';
import type { Dialect } from '../../clients/reading/dialect.ts';
import type { Server } from '../../clients/resolving/server.ts';
import type { Secret } from '../../model/secret.ts';
import { headerPath, definitionWith, showableName, type Fault } from './fault.ts';

/** The characters that an HTTP header can carry. The full-width space that an IME types is not one of them. */
const SENDABLE = /^[\t -~]*$/;
/** Matches a variable reference, such as `${NAME}` or `%NAME%`, that the client left unexpanded. */
const UNEXPANDED = /\$\{[^}]*\}|\{(?:env|file):[^}]*\}|%\w+%|\$(?:env:)?\w+/;
/** Matches the placeholders that manuals print for a token, and the dots with which Studio's screen hides one. */
const PLACEHOLDER =
  /^$|^[<[{(（【].*[>\]})）】]$|[•●*…]|\.\.\.|^x+$|^(?:(?:your|my|the|paste|access|bearer|narraleaf|studio|here|token)[ _-]?)+$|トークン|令牌/i;

/** Compares the token that the client would send with Studio's token, if Studio's is known. */
export function tokenFault(
  server: Server,
  entry: HttpEntry,
  dialect: Dialect,
  token: Secret | undefined,
): Fault | undefined {
  const { credential } = entry;
  if (credential.kind === 'computed') return undefined;
  const via = credential.kind === 'absent' ? undefined : credential.via;
  const definition = definitionWith(server, via, headerPath(server, dialect.keys.headers, 'authorization'), [
    entry.urlKey,
  ]);
  const verdict = judge(credential, token);
  return verdict && { ...verdict, status: 'fail', definition };
}

type TokenFault<Each = Extract<Fault, { id: 'client.token-missing' | 'client.token-stale' }>> = Each extends Fault
  ? Pick<Each, 'id' | 'details'>
  : never;

function judge(
  credential: Exclude<Credential, { kind: 'computed' }>,
  token: Secret | undefined,
): TokenFault | undefined {
  if (credential.kind === 'absent') {
    const key = showableName(credential.ignoredKey);
    return { id: 'client.token-missing', details: key ? { problem: 'ignored-key', key } : { problem: 'no-header' } };
  }
  const from = showableSource(credential.from);
  if (credential.kind === 'unset') {
    const isToken = from.variable !== credential.from.variable;
    return {
      id: 'client.token-missing',
      details: isToken ? { problem: 'token-as-name' } : { problem: 'unset', ...from },
    };
  }

  const header = credential.value.reveal();
  const sent = bearerToken(credential.value);
  if (sent !== undefined && sent === token?.reveal() && SENDABLE.test(header.replace(/[\r\n]+$/, ''))) return undefined;
  if (token && header.includes(token.reveal()))
    return { id: 'client.token-stale', details: { problem: 'malformed', ...from } };
  const given = sent ?? header.trim().replace(/^bearer$/i, '');
  if (UNEXPANDED.test(given)) return { id: 'client.token-missing', details: { problem: 'unexpanded', ...from } };
  if (PLACEHOLDER.test(given)) return { id: 'client.token-missing', details: { problem: 'placeholder', ...from } };
  if (sent === undefined) return { id: 'client.token-stale', details: { problem: 'malformed', ...from } };
  return token && { id: 'client.token-stale', details: { problem: 'old', ...from } };
}

export function showableSource(from: TokenSource | undefined): TokenSource {
  return from?.variable === undefined ? { ...from } : { variable: showableName(from.variable) };
}
