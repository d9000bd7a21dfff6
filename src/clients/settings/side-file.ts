import * as v from 'valibot';
import { isObject, jsonOf, valueAt, type JsonObject } from '../../model/json.ts';
import type { Document, Reader } from '../reading/reader.ts';
import { isWritable, type Source } from '../source.ts';

/** A client's file that lists no MCP servers but affects whether they run, such as settings or trusted folders. */
export interface SideFile {
  readonly target: Source['target'];
  /** Whether the client refuses to start, or ignores this file, when it is damaged or has an invalid value. */
  readonly whenFaulty: 'fatal' | 'ignored';
  /** A schema for each setting that the client is known to validate. Nested keys are joined by dots. */
  readonly fields?: Readonly<Record<string, v.GenericSchema>>;
  /** True if the client can also read this settings file in UTF-16, which is how Windows PowerShell saves files. */
  readonly readsUtf16?: boolean;
}

export function readSideFile(reader: Reader, sideFile: SideFile): JsonObject {
  const document = sideDocument(reader, sideFile);
  return document.kind === 'parsed' && refusedKeyIn(document.value, sideFile) === undefined ? document.value : {};
}

export function isEditable(reader: Reader, sideFile: SideFile): boolean {
  const document = reader.document(sideFile.target.file, sideFile.target.syntax);
  if (document.kind === 'damaged' || !isWritable(sideFile)) return false;
  return document.kind === 'missing' || refusedKeyIn(document.value, sideFile) === undefined;
}

export function sideDocument(reader: Reader, { target, readsUtf16 }: SideFile): Document {
  const document = reader.document(target.file, target.syntax);
  const isUtf16 = readsUtf16 && document.kind === 'damaged' && document.bytes?.[0] === 0xff;
  const value = isUtf16 ? jsonOf(new TextDecoder('utf-16le').decode(document.bytes)) : undefined;
  return isObject(value) ? { kind: 'parsed', value } : document;
}

export function refusedKeyIn(root: JsonObject, { fields = {} }: SideFile): string | undefined {
  return Object.entries(fields).find(([key, schema]) => {
    const value = valueAt(root, key.split('.'));
    return value !== undefined && !v.is(schema, value);
  })?.[0];
}
