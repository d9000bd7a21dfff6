import { objectAt, stringsAt, valueAt, type Json, type JsonObject, type KeyPath } from '../../model/json.ts';
import type { Env } from '../../platform/host.ts';
import type { Reader } from '../reading/reader.ts';
import type { Source } from '../source.ts';
import { readSideFile, type SideFile } from './side-file.ts';

// This module reads an agent app's general settings, which most apps merge from an administrator's, a user's and a
// project's file. MCP servers are loaded through `Client.sources`, and damaged files reported via `Client.sideFiles`.

/** A settings file to read. If given as a `SideFile`, one invalid value makes the whole file count as empty. */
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

export type LayeredSettings = (reader: Reader, folder?: string) => readonly Layer[];

/** Returns a cached reader of a client's settings files. `listFiles` must give the files lowest priority first. */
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

/** Lists a setting's value in each settings file that has it, lowest priority first. `key` may be dotted, as `a.b`. */
export function settingsAt(layers: readonly Layer[], key: string | KeyPath): Setting[] {
  const path = typeof key === 'string' ? key.split('.') : key;
  return layers.flatMap(({ target, config }) => {
    const value = valueAt(config, path);
    return value === undefined ? [] : [{ target, path, value }];
  });
}

export function strongestAt(layers: readonly Layer[], key: string | KeyPath): Setting | undefined {
  return settingsAt(layers, key).at(-1);
}

export function joinedListAt(layers: readonly Layer[], key: string | KeyPath): string[] {
  return settingsAt(layers, key).flatMap(({ value }) => stringsAt(value, []));
}

export function joinedTableAt(layers: readonly Layer[], key: string): JsonObject {
  return Object.fromEntries(settingsAt(layers, key).flatMap(({ value }) => Object.entries(objectAt(value, []))));
}

export function variablesIn(layers: readonly Layer[]): Env {
  const added = settingsAt(layers, 'env').flatMap(({ value }) => Object.entries(objectAt(value, [])));
  return Object.fromEntries(
    added.flatMap(([name, value]) => (typeof value === 'object' ? [] : [[name, String(value)]])),
  );
}

export function locationOf({ target, path }: Pick<Setting, 'target' | 'path'>): { file: string; key: string } {
  return { file: target.file, key: path.join('.') };
}
