import type { Edit, EditTarget } from '../../model/edit.ts';
import { isList, isObject, prefixesOf, textAt, valueAt, type Json, type KeyPath } from '../../model/json.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import { memoize } from '../../platform/remembering.ts';
import { looksLikeEntry } from '../dialects/any.ts';
import type { Client } from '../client.ts';
import type { Entry } from '../entry.ts';
import { clientOf } from '../index.ts';
import { readEntry } from '../reading/read-entry.ts';
import type { Reader } from '../reading/reader.ts';
import { viewFromFolder } from './folder-view.ts';
import { pointsAtStudio, isOurName, isOurServerPath } from './recognise.ts';

type EntryEdit = Extract<Edit, { kind: 'set' | 'remove' }>;

/**
 * Finds the first planned edit that would change or remove an MCP server other than Studio's. This safeguard reads the
 * config files itself, so a wrong diagnosis cannot mislead it.
 */
export function editOfNeighbour(reader: Reader, edits: readonly Edit[], link: StudioLink): Edit | undefined {
  const neighbourTestOf = memoize((owner) => neighbourTest(reader, clientOf(owner), link));
  return edits.find(
    (edit) => 'path' in edit && edit.target.owner !== 'studio' && neighbourTestOf(edit.target.owner)(edit),
  );
}

function neighbourTest(reader: Reader, client: Client, link: StudioLink): (edit: EntryEdit) => boolean {
  const { cwd } = reader.host;
  const keys = [...client.sources(reader, cwd), ...(client.localSources?.(reader) ?? [])].map(({ key }) => key);
  const lists = new Set(keys.map((key) => JSON.stringify(key)));
  const listKeys = new Set(keys.map((key) => key.at(-1)));
  const containers = new Set(keys.flatMap(prefixesOf).map((key) => JSON.stringify(key)));

  function isNeighbour(target: EditTarget, at: KeyPath, raw: Json | undefined): boolean {
    const name = at.at(-1) ?? '';
    if (!isObject(raw) || isOurServerPath(at, listKeys) || containers.has(JSON.stringify(at))) return false;
    if (looksLikeEntry(raw))
      return !pointsAtStudio({ name, raw, entry: readAsClient(reader, client, target, raw) }, link);
    // An entry with no URL or command (an overlay) only adds settings to a server of that name in another file.
    const isOverlay = at.length > 1 && lists.has(JSON.stringify(at.slice(0, -1))) && !holdsEntry(raw);
    return isOverlay && !viewFromFolder(reader, client, link, cwd).servers.some((server) => server.name === name);
  }

  function holdsNeighbour(target: EditTarget, at: KeyPath, value: Json | undefined): boolean {
    if (isList(value)) return value.some((item) => holdsNeighbour(target, [...at, ...nameInList(item)], item));
    if (isNeighbour(target, at, value)) return true;
    if (!isObject(value) || isOurName(at.at(-1) ?? '')) return false;
    if (looksLikeEntry(value) && !containers.has(JSON.stringify(at))) return false;
    return Object.entries(value).some(([key, inner]) => holdsNeighbour(target, [...at, key], inner));
  }

  return ({ target, path }) => {
    const root = reader.config(target);
    const isInside = prefixesOf(path.slice(0, -1)).some((parent) => isNeighbour(target, parent, valueAt(root, parent)));
    return isInside || holdsNeighbour(target, path, valueAt(root, path));
  };
}

function holdsEntry(value: Json): boolean {
  return isObject(value) && (looksLikeEntry(value) || Object.values(value).some(holdsEntry));
}

function nameInList(item: Json): string[] {
  return looksLikeEntry(item) ? [textAt(item, ['name']) ?? ''] : [];
}

function readAsClient(reader: Reader, client: Client, { file }: EditTarget, raw: Json): Entry {
  const { host } = reader;
  const source = client.sources(reader, host.cwd).find(({ target }) => target.file === file);
  const dialect = { ...client.dialect, variables: source?.variables ?? client.dialect.variables };
  return readEntry(dialect, raw, { host: { ...host, env: client.environment(reader, host.cwd) }, file });
}
