import type { HttpEntry, TokenSource } from '../../clients/entry.ts';
import { bearerToken } from '../../clients/reading/credential.ts';
import type { Dialect } from '../../clients/reading/dialect.ts';
import type { Server } from '../../clients/resolving/server.ts';
import type { Secret } from '../../model/secret.ts';
import { headerPath, definitionWith, showableName, type Fault } from './fault.ts';

/** Matches text that an HTTP header can carry. It rejects the full-width space that a Japanese or Chinese IME types. */
const SENDABLE = /^[\t -~]*$/;
/** Matches a variable reference, such as `${NAME}` or `%NAME%`, that the client left unexpanded. */
const UNEXPANDED = /\$\{[^}]*\}|\{(?:env|file):[^}]*\}|%\w+%|\$(?:env:)?\w+/;
/** Matches the placeholders that manuals print for a token, and the dots with which Studio's screen hides one. */
const PLACEHOLDER =
  /^$|^[<[{(（【].*[>\]})）】]$|[•●*…]|\.\.\.|^x+$|^(?:(?:your|my|the|paste|access|bearer|narraleaf|studio|here|token)[ _-]?)+$|トークン|令牌/i;

type MissingDetails = Extract<Fault, { id: 'client.token-missing' }>['details'];
type StaleDetails = Extract<Fault, { id: 'client.token-stale' }>['details'];

export function tokenFault(
  server: Server,
  entry: HttpEntry,
  dialect: Dialect,
  token: Secret | undefined,
): Fault | undefined {
  const { credential } = entry;
  if (credential.kind === 'computed') return undefined;
  const via = credential.kind === 'absent' ? undefined : credential.via;
  const headerKey = headerPath(server, dialect.keys.headers, 'authorization');
  const about = { status: 'fail', definition: definitionWith(server, via, headerKey, [entry.urlKey]) } as const;
  const missing = (details: MissingDetails): Fault => ({ id: 'client.token-missing', details, ...about });
  const stale = (details: StaleDetails): Fault => ({ id: 'client.token-stale', details, ...about });

  if (credential.kind === 'absent') {
    const key = showableName(credential.ignoredKey);
    return missing(key ? { problem: 'ignored-key', key } : { problem: 'no-header' });
  }
  const from = showableSource(credential.from);
  if (credential.kind === 'unset') {
    const isToken = from.variable !== credential.from.variable;
    return missing(isToken ? { problem: 'token-as-name' } : { problem: 'unset', ...from });
  }

  const header = credential.value.reveal();
  const sent = bearerToken(credential.value);
  if (sent !== undefined && sent === token?.reveal() && SENDABLE.test(header.replace(/[\r\n]+$/, ''))) return undefined;
  if (token && header.includes(token.reveal())) return stale({ problem: 'malformed', ...from });
  const given = sent ?? header.trim().replace(/^bearer$/i, '');
  if (UNEXPANDED.test(given)) return missing({ problem: 'unexpanded', ...from });
  if (PLACEHOLDER.test(given)) return missing({ problem: 'placeholder', ...from });
  if (sent === undefined) return stale({ problem: 'malformed', ...from });
  return token && stale({ problem: 'old', ...from });
}

export function showableSource(from: TokenSource | undefined): TokenSource {
  return from?.variable === undefined ? { ...from } : { variable: showableName(from.variable) };
}
