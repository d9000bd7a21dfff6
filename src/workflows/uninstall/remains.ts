import { createReader } from '../../clients/reading/reader.ts';
import { valueAt } from '../../model/json.ts';
import { SERVER_NAME, type StudioLink } from '../../model/of-studio/link.ts';
import type { Host } from '../../platform/host.ts';
import { realFileOf } from '../../platform/real-file.ts';
import { relayFolder } from '../../platform/relay-copy.ts';
import { isOtherServer } from './authorship.ts';
import type { Past } from './past.ts';
import { searchableText, filesNamingRelay, survey } from './survey.ts';

/** The traces of the connection to Studio that are still on disk after `uninstall`. */
export interface Remains {
  /** The files that hold an entry for Studio or its token, or that we wrote and cannot look into. */
  readonly files: readonly string[];
  /** The config files that may still start the installed relay. */
  readonly relayUsers: readonly string[];
  readonly unreadRecords: readonly string[];
  /** True if the undo journal must be kept, since without it the next `uninstall` could miss a remaining file. */
  readonly needsJournal: boolean;
}

/**
 * Finds the traces of Studio's connection that remain after `uninstall`. `alsoSearched` lists more files to search for
 * the token, such as a token file that only a server entry which is now removed pointed to.
 */
export function findRemains(host: Host, past: Past, link: StudioLink, alsoSearched: readonly string[]): Remains {
  const found = survey(host, past, link);
  const reader = createReader(host);
  const token = link.token?.reveal();
  const entries = found.places.filter(
    ({ target, path }) => !isOtherServer(path, valueAt(reader.settings(target.file, target.syntax), path), link),
  );
  const holdsToken = (file: string): boolean => token !== undefined && searchableText(host, file).includes(token);
  const files = [
    ...entries.map(({ target }) => target.file),
    ...found.damaged.filter((file) => searchableText(host, file).includes(SERVER_NAME)),
    ...found.unreadable,
    ...[...new Set([...found.files, ...alsoSearched])].filter(holdsToken),
  ];
  const { unreadRecords } = past;
  return {
    files: [...new Set(files)],
    relayUsers: host.files.info(relayFolder(host)) ? filesNamingRelay(host, found) : [],
    unreadRecords,
    needsJournal: unreadRecords.length > 0 || files.some((file) => past.configs.has(realFileOf(host, file))),
  };
}
