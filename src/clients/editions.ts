import type { ClientId } from '../model/client-id.ts';
import type { Host } from '../platform/host.ts';
import type { Client } from './client.ts';
import { defineClient, type ClientRecord, type WithFiles } from './define-client.ts';
import { showsInstallation } from './installed.ts';

/** One build of an app, such as its Chinese one. Editions behave alike, but each has its own user-level config. */
export interface Edition {
  readonly id: ClientId;
  readonly name: string;
  readonly userDir: (host: Host) => string;
}

/**
 * Makes a `Client` for each edition of an app, such as Trae and Trae CN. The first edition's id stands for whichever
 * edition is installed: with only Trae CN, `setup trae` sets it up, and `doctor` lists it once, as `trae`.
 */
export function defineEditions<Each extends Edition>(
  editions: readonly [Each, ...Each[]],
  recordOf: (id: ClientId, editionOn: (host: Host) => Each) => Omit<ClientRecord, 'id' | 'name'> & WithFiles,
): Client[] {
  const [main, ...others] = editions;
  const editionIds = editions.map(({ id }) => id);
  const installed = (host: Host): Each =>
    editions.find(({ userDir }) => showsInstallation(host, userDir(host))) ??
    editions.find(({ userDir }) => host.files.info(userDir(host))) ??
    main;
  const define = ({ id, name }: Each, editionOn: (host: Host) => Each): Client =>
    defineClient({ ...recordOf(id, editionOn), id, name, editionIds });
  const defineOther = (edition: Each): Client => {
    const client = define(edition, () => edition);
    return {
      ...client,
      isCoveredByAnother: (host) => installed(host) === edition,
      // All editions share a project's config files, so those files do not show that this edition is used. Marking them
      // `borrowed` keeps them from counting as proof that it is installed.
      sources: (reader, folder) =>
        client
          .sources(reader, folder)
          .map((source) => (source.folder === undefined ? source : { ...source, borrowed: true })),
      destinations(reader) {
        const { project, ...rest } = client.destinations(reader);
        return project ? { ...rest, project: { ...project, borrowed: true } } : rest;
      },
    };
  };
  return [define(main, installed), ...others.map(defineOther)];
}
