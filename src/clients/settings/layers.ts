import { objectAt, stringsAt, valueAt, type Json, type JsonObject, type KeyPath } from '../../model/json.ts';
import type { Env } from '../../platform/host.ts';
import type { Reader } from '../reading/reader.ts';
import type { Source } from '../source.ts';
import { readSideFile, type SideFile } from './side-file.ts';

// Most clients combine several settings files: an administrator's, the user's and a project's. Each client declares its
// files with `layeredSettings`. The other functions here are the ways to combine one setting's values across files.

/** A settings file to read. A `SideFile` also says which wrong values make the client ignore the whole file. */
type SettingsFile = Pick<Source, 'target' | 'content'> | SideFile;

/** The settings that a client takes from one file. `config` is empty when the file is missing, damaged or ignored. */
export interface Layer {
  readonly target: Source['target'];
  readonly config: JsonObject;
}

export interface Setting {
  readonly target: Source['target'];
  readonly path: KeyPath;
  readonly value: Json;
}

/** Returns the contents of each settings file that a client reads in `folder`, lowest priority first. */
export type LayeredSettings = (reader: Reader, folder?: string) => readonly Layer[];

/** Declares a client's settings files, lowest priority first. The files are read once for each folder. */
export function layeredSettings(
  listFiles: (reader: Reader, folder?: string) => readonly SettingsFile[],
): LayeredSettings {
  const read: LayeredSettings = (reader, folder) => listFiles(reader, folder).map((file) => readLayer(reader, file));
  return (reader, folder) => reader.remembered(read, folder);
}

export function readLayer(reader: Reader, file: SettingsFile): Layer {
  if ('whenFaulty' in file) return { target: file.target, config: readSideFile(reader, file) };
  const document = reader.source(file);
  return { target: file.target, config: document.kind === 'parsed' ? document.value : {} };
}

/** A setting's value in each file that has it, lowest priority first. A string `key` is split at its dots. */
export function settingsAt(layers: readonly Layer[], key: string | KeyPath): Setting[] {
  const path = typeof key === 'string' ? key.split('.') : key;
  return layers.flatMap(({ target, config }) => {
    const value = valueAt(config, path);
    return value === undefined ? [] : [{ target, path, value }];
  });
}

/** A setting's value in the highest-priority settings file that has it. */
export function strongestAt(layers: readonly Layer[], key: string | KeyPath): Setting | undefined {
  return settingsAt(layers, key).at(-1);
}

/** Concatenates the lists of strings that all the settings files have at `key`. */
export function joinedListAt(layers: readonly Layer[], key: string | KeyPath): string[] {
  return settingsAt(layers, key).flatMap(({ value }) => stringsAt(value, []));
}

/** Merges the tables that all the settings files have at `key`. On a conflict, the higher-priority file wins. */
export function joinedTableAt(layers: readonly Layer[], key: string): JsonObject {
  return Object.fromEntries(settingsAt(layers, key).flatMap(({ value }) => Object.entries(objectAt(value, []))));
}

/** The environment variables in the files' `env` tables, with numbers and booleans as text. */
export function variablesIn(layers: readonly Layer[]): Env {
  const added = settingsAt(layers, 'env').flatMap(({ value }) => Object.entries(objectAt(value, [])));
  return Object.fromEntries(
    added.flatMap(([name, value]) => (typeof value === 'object' ? [] : [[name, String(value)]])),
  );
}

export function locationOf({ target, path }: Pick<Setting, 'target' | 'path'>): { file: string; key: string } {
  return { file: target.file, key: path.join('.') };
}
