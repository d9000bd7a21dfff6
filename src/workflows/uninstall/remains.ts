import { createReader } from '../../clients/reading/reader.ts';
import { valueAt } from '../../model/json.ts';
import { SERVER_NAME, type StudioLink } from '../../model/of-studio/link.ts';
import type { Host } from '../../platform/host.ts';
import { realFileOf } from '../../platform/real-file.ts';
import { relayFolder } from '../../platform/relay-copy.ts';
import type { Remains } from '../../report/uninstall.ts';
import { isOtherServer } from './authorship.ts';
import type { Past } from './past.ts';
import { searchableText, filesNamingRelay, survey } from './survey.ts';

export function findRemains(host: Host, past: Past, link: StudioLink, alsoSearched: readonly string[]): Remains {
  const found = survey(host, past, link);
  const reader = createReader(host);
  const token = link.token?.reveal();
  const entries = found.places.filter(
    ({ target, path }) => !isOtherServer(path, valueAt(reader.config(target), path), link),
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
