import { FORMATS, syntaxByName } from '../config-file/formats.ts';
import { OTHER_APP } from '../model/client-id.ts';
import { isList, isObject, textAt, type Json, type JsonObject } from '../model/json.ts';
import { SERVER_NAME, type StudioLink } from '../model/of-studio/link.ts';
import { JSONC, type Syntax } from '../model/syntax.ts';
import type { Client } from './client.ts';
import { defineClient } from './define-client.ts';
import { commandWords, headersOf, looksLikeEntry, valuesWithRole } from './dialects/any.ts';
import { clientName } from './index.ts';
import { isAuthorization } from './reading/credential.ts';
import type { Reader } from './reading/reader.ts';
import type { VariableSyntax } from './reading/variables.ts';
import { isStudioEntry } from './resolving/recognise.ts';
import type { Source } from './source.ts';

const MAX_DEPTH = 8;
/** Matches a variable reference in any app's syntax. We cannot tell how an unknown app expands it. */
const ANY_REFERENCE: VariableSyntax = {
  pattern: /(?<computed>\$\{[^}]*\}|\{\{[^}]*\}\}|\{(?:env|file):[^}]*\}|%\w+%|\$[A-Za-z_]\w*)/g,
  unset: 'literal',
};
/** The values of a server entry's `type` with which no app can connect to Studio's URL. */
const NOT_HTTP = new Set(['sse', 'ws', 'websocket', 'stdio']);
const CREDENTIAL_KEY = /auth|token|bearer|api.?key|secret|headers?.?(?:helper|env)|env.*headers/i;

/**
 * Builds a `Client` for an unknown app from one of its config files. Server entries anywhere in the file are converted
 * to the common `mcpServers` format, and only their URL, token and transport are checked.
 */
export function otherApp(reader: Reader, file: string, link: StudioLink): Client {
  const syntax = syntaxOf(reader, file);
  const target = { file, syntax, owner: OTHER_APP, scope: 'user' } as const;
  const document = reader.document(file, syntax);
  const entries = document.kind === 'parsed' ? entriesIn(document.value, '', 0) : [];
  const ours = entries.filter((entry) => isStudioEntry(entry, link)).map(({ name, raw }) => [name || SERVER_NAME, raw]);
  const source: Source =
    document.kind === 'parsed'
      ? { target: { ...target, syntax: JSONC }, key: [], content: JSON.stringify(Object.fromEntries(ours)) }
      : { target, key: [] };
  return defineClient({
    id: OTHER_APP,
    name: clientName(OTHER_APP),
    knownFrom: { read: 'documents' },
    installPaths: () => [file],
    logName: /(?!)/,
    dialect: {
      fields: {},
      types: { sse: 'sse' },
      variables: ANY_REFERENCE,
      override: (raw) => (raw.hasOtherCredential ? { kind: 'computed' } : undefined),
    },
    sources: () => [source],
    destinations: () => ({ user: source }),
  });
}

function syntaxOf(reader: Reader, file: string): Syntax {
  const formats = Object.values(FORMATS);
  const isNamed = formats.some(({ extension }) => extension.test(file));
  const readable = isNamed
    ? undefined
    : formats.find(({ lenient }) => reader.document(file, lenient).kind === 'parsed');
  return readable?.lenient ?? syntaxByName(file);
}

function entriesIn(value: Json, name: string, depth: number): { name: string; raw: JsonObject }[] {
  if (depth > MAX_DEPTH) return [];
  if (isList(value)) return value.flatMap((item) => entriesIn(item, '', depth + 1));
  if (!isObject(value)) return [];
  // Some apps nest a server's URL in an object under a key such as `transport`, so copy that object's keys to the top.
  const flat = Object.assign({}, value, ...valuesWithRole('type', value).filter(isObject)) as JsonObject;
  if (looksLikeEntry(flat)) return [{ name: name || (textAt(value, ['name']) ?? ''), raw: inCommonFormat(flat) }];
  return Object.entries(value).flatMap(([key, inner]) => entriesIn(inner, key, depth + 1));
}

function inCommonFormat(raw: JsonObject): JsonObject {
  const [command, ...args] = commandWords(raw);
  if (command) return { command, args, env: valuesWithRole('env', raw).find(isObject) ?? {} };
  const headers = [raw, ...Object.values(raw).filter(isObject)].flatMap(headersOf);
  const types = valuesWithRole('type', raw).flatMap((type) => (typeof type === 'string' ? type.toLowerCase() : []));
  const type = types.find((each) => NOT_HTTP.has(each));
  const hasHeader = headers.some(([header]) => isAuthorization(header));
  return {
    ...(type && { type }),
    url: valuesWithRole('address', raw).find((url) => typeof url === 'string') ?? '',
    headers: Object.fromEntries(headers),
    hasOtherCredential:
      !hasHeader &&
      Object.entries(raw).some(
        ([key, value]) => value && (CREDENTIAL_KEY.test(key) || /authorization/i.test(JSON.stringify(value))),
      ),
  };
}
