import { isObject, objectAt, stringsAt, type Json, type JsonObject } from '../../model/json.ts';
import { invalid, type Entry, type HttpEntry, type InvalidEntry, type StdioEntry } from '../entry.ts';
import { credentialOf, isAuthorization, headersExceptAuthorization } from './credential.ts';
import { refusedKeys, type Dialect } from './dialect.ts';
import { unwrapMcpRemote } from './mcp-remote.ts';
import { requestedUrl, isUnusableUrl, headerBreaksRequest } from './request.ts';
import { expand, type Expanded, type ExpansionContext } from './variables.ts';

export function readEntry(dialect: Dialect, raw: Json, around: ExpansionContext): Entry {
  if (!isObject(raw)) return refuse(dialect, {}, invalid('not-an-object'));
  const transport = dialect.transport(raw);
  if (transport.kind === 'invalid') return refuse(dialect, raw, transport);
  const [refused] = refusedKeys(dialect, raw, transport.kind);
  if (refused !== undefined) return refuse(dialect, raw, invalid('bad-value', refused));

  if (transport.kind === 'stdio') {
    const launch = readStdio(dialect, raw, around);
    return unwrapMcpRemote(dialect.keys, launch, around) ?? launch;
  }

  const url = expandWord(dialect, raw[transport.urlKey], around);
  const headers = expandTable(dialect, objectAt(raw, [dialect.keys.headers]), around);
  const behaviour = dialect.request ?? {};
  if (isUnusableUrl(url.text, behaviour)) return { ...invalid('bad-value', transport.urlKey), loaded: true };
  const [badHeader] =
    headers.find(([name, { text, computed }]) => !computed && headerBreaksRequest(name, text, url.text, behaviour)) ??
    [];
  if (badHeader !== undefined) return { ...invalid('bad-value', `${dialect.keys.headers}.${badHeader}`), loaded: true };
  const credential =
    dialect.override?.(raw, around) ?? credentialOf(headers, behaviour.native) ?? absentCredential(dialect, raw);
  return {
    kind: 'http',
    url: requestedUrl(url.text, behaviour),
    computedUrl: url.computed,
    urlKey: transport.urlKey,
    sse: transport.kind === 'sse',
    credential,
    headers: headersExceptAuthorization(headers),
  };
}

function refuse(dialect: Dialect, raw: JsonObject, problem: InvalidEntry): InvalidEntry {
  return { ...problem, fatal: dialect.isFatal?.(raw, problem) };
}

function expandWord({ variables }: Dialect, word: Json | undefined, around: ExpansionContext): Expanded {
  return expand(typeof word === 'string' ? word : '', variables?.onlyInTables ? undefined : variables, around);
}

function expandTable({ variables }: Dialect, table: JsonObject, around: ExpansionContext): [string, Expanded][] {
  return Object.entries(table).map(([name, value]) => [
    name,
    expand(typeof value === 'string' ? value : '', variables, around),
  ]);
}

function readStdio(dialect: Dialect, raw: JsonObject, around: ExpansionContext): StdioEntry {
  const { keys } = dialect;
  const written = keys.args
    ? [raw[keys.command], ...stringsAt(raw, [keys.args])].flat()
    : stringsAt(raw, [keys.command]);
  const words = written.map((word) => expandWord(dialect, word, around));
  const [command = '', ...args] = words.map((word) => word.text);
  const env = expandTable(dialect, objectAt(raw, [keys.env]), around).map(([name, { text }]) => [name, text] as const);
  return { kind: 'stdio', command, args, env: Object.fromEntries(env), computed: words.some((word) => word.computed) };
}

function absentCredential(dialect: Dialect, raw: JsonObject): HttpEntry['credential'] {
  const ignoredKey = Object.keys(raw).find(
    (key) =>
      isAuthorization(key) ||
      (!dialect.keys.overrides?.includes(key) && Object.keys(objectAt(raw, [key])).some(isAuthorization)),
  );
  return { kind: 'absent', ignoredKey };
}
