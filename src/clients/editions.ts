import type { ClientId } from '../model/client-id.ts';
import type { Host } from '../platform/host.ts';
import type { Client } from './client.ts';
import { defineClient, type ClientRecord } from './define-client.ts';
import { isTrace } from './installed.ts';

/** One build of an app, such as its Chinese one. Editions follow the same rules and share no user file. */
export interface Edition {
  readonly id: ClientId;
  readonly name: string;
  /** The folder that holds the edition's user file. */
  readonly userDir: (host: Host) => string;
}

/**
 * Makes one client of each edition. The first id stands for whichever edition is installed, the earliest if several are,
 * so that `setup trae` is right for an author who does not know that there are editions. Every other id is listed only
 * when the first does not stand for it, so that no file is reported twice.
 */
export function defineEditions<Each extends Edition>(
  editions: readonly [Each, ...Each[]],
  recordOf: (id: ClientId, editionOn: (host: Host) => Each) => Omit<ClientRecord, 'id' | 'name' | 'traces'>,
): Client[] {
  const [main, ...others] = editions;
  const installed = (host: Host): Each =>
    editions.find(({ userDir }) => isTrace(host, userDir(host))) ??
    editions.find(({ userDir }) => host.files.info(userDir(host))) ??
    main;
  const defineOther = (edition: Each): Client => {
    const record = recordOf(edition.id, () => edition);
    const isLeftToAnother = (host: Host): boolean => installed(host) === edition;
    return defineClient({
      ...record,
      id: edition.id,
      name: edition.name,
      traces: (host) => [edition.userDir(host)],
      isLeftToAnother,
      // All editions read the same project file, so that file is no sign of this edition.
      sources: (reader, folder) =>
        record
          .sources(reader, folder)
          .map((source) => (source.folder === undefined ? source : { ...source, borrowed: true })),
      destinations(reader) {
        const { project, ...rest } = record.destinations(reader);
        return project ? { ...rest, project: { ...project, borrowed: true } } : rest;
      },
    });
  };
  const traces: Client['traces'] = (host) => [installed(host).userDir(host)];
  return [
    defineClient({ ...recordOf(main.id, installed), id: main.id, name: main.name, traces }),
    ...others.map(defineOther),
  ];
}
