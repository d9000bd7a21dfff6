import { parseEnv } from 'node:util';
import { readConfig, readPlainJson } from '../../config-file/read.ts';
import type { Damage } from '../../model/damage.ts';
import type { EditTarget } from '../../model/edit.ts';
import type { JsonObject } from '../../model/json.ts';
import { JSONC, type Syntax } from '../../model/syntax.ts';
import { readText } from '../../platform/files.ts';
import type { Env, Host } from '../../platform/host.ts';
import { programFilter } from '../../platform/processes/programs.ts';
import { memoize, withCachedFiles } from '../../platform/remembering.ts';
import type { RegistryValues } from '../../platform/windows/registry.ts';
import type { Source } from '../source.ts';

export type Document =
  | { readonly kind: 'missing' }
  | { readonly kind: 'parsed'; readonly value: JsonObject }
  | { readonly kind: 'damaged'; readonly damage: Damage; readonly bytes?: Buffer };

/** Reads and parses each file once, however many clients and folders ask for it. */
export interface Reader {
  readonly host: Host;
  readonly document: (file: string, syntax: Syntax) => Document;
  readonly source: (source: Pick<Source, 'target' | 'content'>) => Document;
  /** Parses a settings file. Returns `{}` if it is missing or damaged, so never write the result back to disk. */
  readonly settings: (file: string, syntax?: Syntax) => JsonObject;
  readonly config: (target: EditTarget) => JsonObject;
  readonly dotenv: (file: string) => Env;
  readonly text: (file: string) => string | undefined;
  /** Returns `work(reader, folder)`, cached per function and folder, as many checks read the same client settings. */
  readonly remembered: <Value>(work: FolderWork<Value>, folder?: string) => Value;
  /** A cheap test to run before `findProgram`. False means that no folder on PATH has a program of this name. */
  readonly mayHaveProgram: (name: string) => boolean;
  /** Returns the values under a Windows registry key. Empty unless a client lists the key in its `registryKeys`. */
  readonly registry: (key: string) => RegistryValues;
}

type FolderWork<Value> = (reader: Reader, folder?: string) => Value;

/** Windows registry keys with their values. Reading them takes a child process, so it is done once, up front. */
export type Registry = ReadonlyMap<string, RegistryValues | undefined>;

export function createReader(current: Host, registry?: Registry): Reader {
  const host = withCachedFiles(current);
  const parserOf = memoize((file) => load(host, file));
  const document = (file: string, syntax: Syntax): Document => parserOf(file)(syntax);
  const resultsOf = memoize((work: FolderWork<unknown>) => memoize((folder?: string) => work(reader, folder)));

  const reader: Reader = {
    host,
    remembered: <Value>(work: FolderWork<Value>, folder?: string) => resultsOf(work)(folder) as Value,
    document,
    source: ({ content, target }) =>
      content === undefined ? document(target.file, target.syntax) : parse(Buffer.from(content), target.syntax),
    settings(file, syntax = JSONC) {
      const read = document(file, syntax);
      return read.kind === 'parsed' ? read.value : {};
    },
    config: ({ file, syntax }) => reader.settings(file, syntax),
    text: (file) => readText(host.files, file),
    mayHaveProgram: programFilter(host),
    registry: (key) => registry?.get(key) ?? {},
    dotenv(file) {
      const read = host.files.read(file);
      return read.kind === 'file' ? (parseEnv(new TextDecoder().decode(read.bytes)) as Env) : {};
    },
  };
  return reader;
}

/** Reads a file once and returns a function that parses it in a given syntax, such as JSON or JSONC. */
function load(host: Host, file: string): (syntax: Syntax) => Document {
  const read = host.files.read(file);
  if (read.kind === 'missing') return () => read;
  if (read.kind === 'unreadable') return () => ({ kind: 'damaged', damage: { cause: read.cause } });
  const value = readPlainJson(read.bytes);
  return memoize((syntax: Syntax) =>
    value && syntax.format === 'json' ? { kind: 'parsed', value } : parse(read.bytes, syntax),
  );
}

function parse(bytes: Buffer, syntax: Syntax): Document {
  const result = readConfig(bytes, syntax);
  return result.ok ? { kind: 'parsed', value: result.value } : { kind: 'damaged', damage: result.damage, bytes };
}
