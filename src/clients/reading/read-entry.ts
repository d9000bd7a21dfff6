import { isObject, objectAt, stringsAt, type Json, type JsonObject } from '../../model/json.ts';
import { invalid, type Entry, type HttpEntry, type InvalidEntry, type StdioEntry } from '../entry.ts';
import { credentialOf, isAuthorization, otherHeaders } from './credential.ts';
import { refusedKeys, type Dialect } from './dialect.ts';
import { unwrapMcpRemote } from './mcp-remote.ts';
import { dialledUrl, isUndiallable, spoilsRequest } from './request.ts';
import { expand, type Expanded, type Surroundings } from './variables.ts';

/** Interprets an MCP server's config entry as its client would: as HTTP, as a command, or as invalid. */
export function readEntry(dialect: Dialect, raw: Json, around: Surroundings): Entry {
  if (!isObject(raw)) return refuse(dialect, {}, invalid('not-an-object'));
  const transport = dialect.transport(raw);
  if (transport.kind === 'invalid') return refuse(dialect, raw, transport);
  const [refused] = refusedKeys(dialect, raw, transport.kind);
  if (refused !== undefined) return refuse(dialect, raw, invalid('bad-value', refused));

  const fill = (value: Json | undefined): Expanded =>
    expand(typeof value === 'string' ? value : '', dialect.variables, around);
  const fillWord = dialect.variables?.onlyInTables ? asWritten : fill;
  if (transport.kind === 'stdio') {
    const launch = readStdio(dialect, raw, fill, fillWord);
    return unwrapMcpRemote(dialect.keys, launch, around) ?? launch;
  }

  const url = fillWord(raw[transport.urlKey]);
  const headers = Object.entries(objectAt(raw, [dialect.keys.headers])).map(
    ([name, value]) => [name, fill(value)] as const,
  );
  const habits = dialect.request ?? {};
  if (isUndiallable(url.text, habits)) return { ...invalid('bad-value', transport.urlKey), loaded: true };
  const [spoiling] =
    headers.find(([name, { text, computed }]) => !computed && spoilsRequest(name, text, url.text, habits)) ?? [];
  if (spoiling !== undefined) return { ...invalid('bad-value', `${dialect.keys.headers}.${spoiling}`), loaded: true };
  const credential =
    dialect.override?.(raw, around) ?? credentialOf(headers, habits.native) ?? absentCredential(dialect, raw);
  return {
    kind: 'http',
    url: dialledUrl(url.text, habits),
    computedUrl: url.computed,
    urlKey: transport.urlKey,
    sse: transport.kind === 'sse',
    credential,
    headers: otherHeaders(headers),
  };
}

function refuse(dialect: Dialect, raw: JsonObject, problem: InvalidEntry): InvalidEntry {
  return { ...problem, fatal: dialect.isFatal?.(raw, problem) };
}

function asWritten(value: Json | undefined): Expanded {
  return { text: typeof value === 'string' ? value : '', computed: false };
}

function readStdio(dialect: Dialect, raw: JsonObject, fill: typeof asWritten, fillWord: typeof asWritten): StdioEntry {
  const { keys } = dialect;
  const words = keys.args ? [raw[keys.command], ...stringsAt(raw, [keys.args])].flat() : stringsAt(raw, [keys.command]);
  const filled = words.map(fillWord);
  const [command = '', ...args] = filled.map((word) => word.text);
  const env = Object.entries(objectAt(raw, [dialect.keys.env])).map(
    ([name, value]) => [name, fill(value).text] as const,
  );
  return { kind: 'stdio', command, args, env: Object.fromEntries(env), computed: filled.some((word) => word.computed) };
}

/** Notices a token under a key that this client does not read, such as `headers` for Codex. */
function absentCredential(dialect: Dialect, raw: JsonObject): HttpEntry['credential'] {
  const ignoredKey = Object.keys(raw).find(
    (key) =>
      isAuthorization(key) ||
      (!dialect.keys.overrides?.includes(key) && Object.keys(objectAt(raw, [key])).some(isAuthorization)),
  );
  return { kind: 'absent', ignoredKey };
}
