import { commentsMaybeLost, commentsIn } from '../../changes/comments.ts';
import { hasKnownSyntax, type EntryChange } from '../../changes/journal/record.ts';
import { isKeyFor, looksLikeEntry } from '../../clients/dialects/any.ts';
import { isAuthorization } from '../../clients/reading/credential.ts';
import { createReader } from '../../clients/reading/reader.ts';
import { sameJson } from '../../config-file/values.ts';
import { isObject, valueAt, type Json, type KeyPath } from '../../model/json.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import type { Host } from '../../platform/host.ts';
import { isOtherServer } from './authorship.ts';
import type { Past } from './past.ts';
import type { AuthorsText } from './save-text.ts';

const CONNECTION_ROLES = ['type', 'address', 'command', 'args'] as const;

interface Setting {
  readonly path: KeyPath;
  readonly value: Json;
}

export function removedAuthorsText(outcome: Host, past: Past, link: StudioLink): AuthorsText[] {
  return [...removedSettings(outcome, past, link), ...removedComments(outcome, past, link)];
}

/**
 * Finds settings that the user wrote, this program deleted, and `uninstall` will not restore. An example is an HTTP
 * header dropped when we switched an entry to stdio. `outcome` simulates the machine after uninstalling.
 */
function removedSettings(outcome: Host, { runs }: Past, link: StudioLink): AuthorsText[] {
  const reader = createReader(outcome);
  // Ignore earlier `uninstall` runs. They removed only settings that we had added or the user agreed to remove.
  const writes = runs.flatMap(({ record }) => (record.command === 'uninstall' ? [] : record.writes));
  const ours = new Set(writes.flatMap(({ entries }) => entries.flatMap(addedSettings)).map(nameAndValue));
  return writes.flatMap(({ target, entries }) =>
    entries.flatMap((change) => {
      const { path, before } = change;
      if (!hasKnownSyntax(target) || before === undefined || !looksLikeEntry(before)) return [];
      const root = reader.config(target);
      const taken = isOtherServer(path, before, link)
        ? [{ path, value: before }]
        : droppedSettings(change, link).filter((setting) => !ours.has(nameAndValue(setting)));
      const missing = taken.filter((setting) => !sameJson(valueAt(root, setting.path), setting.value));
      if (missing.length === 0) return [];
      const byPath = Object.fromEntries(missing.map((each) => [each.path.join('.'), each.value]));
      return [{ file: target.file, bytes: Buffer.from(`${JSON.stringify(byPath, null, 2)}\n`) }];
    }),
  );
}

/** Finds the user's comments that this program once deleted from config files and that `uninstall` will not restore. */
function removedComments(outcome: Host, { runs }: Past, link: StudioLink): AuthorsText[] {
  const token = link.token?.reveal();
  return runs.flatMap(({ folder, record }) =>
    record.writes.flatMap((write) => {
      const { target } = write;
      const atStake = record.command === 'uninstall' ? [] : commentsMaybeLost(folder, write);
      if (atStake.length === 0 || !hasKnownSyntax(target)) return [];
      const read = outcome.files.read(target.file);
      const present = new Set(read.kind === 'file' ? commentsIn(read.bytes, target.syntax) : []);
      const text = atStake.flatMap((comment) => (present.has(comment) ? [] : `${comment}\n`)).join('');
      return text ? [{ file: target.file, bytes: Buffer.from(token ? text.replaceAll(token, '<hidden>') : text) }] : [];
    }),
  );
}

/**
 * Lists the settings that one of our changes removed from a server entry. Settings that say how to connect to Studio,
 * or that contain Studio's token, are left out.
 */
function droppedSettings({ path: entry, before, after }: EntryChange, link: StudioLink): Setting[] {
  const token = link.token?.reveal();
  return settingsIn(before, entry).filter(({ path, value }) => {
    const inner = path.slice(entry.length);
    const isConnection =
      CONNECTION_ROLES.some((role) => isKeyFor(role, inner[0] ?? '')) || isAuthorization(inner.at(-1) ?? '');
    const holdsToken = token !== undefined && JSON.stringify(value).includes(token);
    return !isConnection && !holdsToken && valueAt(after, inner) === undefined;
  });
}

function addedSettings({ path: entry, before, after }: EntryChange): Setting[] {
  return settingsIn(after, entry).filter(
    ({ path, value }) => !sameJson(valueAt(before, path.slice(entry.length)), value),
  );
}

function settingsIn(value: Json | undefined, path: KeyPath): Setting[] {
  if (isObject(value)) return Object.entries(value).flatMap(([key, inner]) => settingsIn(inner, [...path, key]));
  return value === undefined ? [] : [{ path, value }];
}

function nameAndValue({ path, value }: Setting): string {
  return JSON.stringify([path.at(-1), value]);
}
