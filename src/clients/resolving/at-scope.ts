import type { WritableScope } from '../../model/client-id.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import { isSamePath } from '../../platform/paths.ts';
import type { Client } from '../client.ts';
import type { Reader } from '../reading/reader.ts';
import type { Source } from '../source.ts';
import { mergeEntries, mergesDefinitions } from './combine.ts';
import { definitionsIn, type Definition } from './definitions.ts';
import { damagedFiles, type DamagedFile } from './folder-view.ts';
import { isOurName, isStudioEntry } from './recognise.ts';
import type { Server } from './server.ts';

/** What a client's config holds for Studio at one scope (user, project or local), seen from the working folder. */
export interface AtScope {
  readonly own: readonly Definition[];
  /**
   * Studio's server entry at this scope, merged with entries from lower-priority config files. It is set even if the
   * client would not load it (untrusted folder, unapproved server), because `setup` must still update it.
   */
  readonly server?: Server;
  readonly damaged?: DamagedFile;
}

export function atScope(reader: Reader, client: Client, scope: WritableScope, link: StudioLink): AtScope {
  const folder = scope === 'user' ? undefined : reader.host.cwd;
  const host = { ...reader.host, env: client.environment(reader, folder) };
  const destination = client.destinations(reader)[scope];
  const isOwnSource = ({ target, folder: served, borrowed, imported }: Source): boolean =>
    target.scope === scope &&
    !imported &&
    (!borrowed || target.file === destination?.target.file) &&
    (scope !== 'project' || (served !== undefined && isSamePath(host, served, host.cwd)));

  const sources = client.sources(reader, folder);
  const all = sources.flatMap((source) => definitionsIn(reader, source));
  const definitionsUpTo = (top: Definition): Definition[] =>
    mergesDefinitions(client) ? all.slice(0, all.indexOf(top) + 1).filter(({ name }) => name === top.name) : [top];
  const serverAt = (top: Definition): Server[] => mergeEntries(client, definitionsUpTo(top), host, link);
  const own = all.filter(
    (each) => isOwnSource(each.source) && serverAt(each).some((server) => isStudioEntry(server, link)),
  );
  const top = own.findLast(({ name }) => isOurName(name)) ?? own.at(-1);
  const [damaged] = damagedFiles(reader, sources.filter(isOwnSource));
  return { own, server: top && serverAt(top)[0], damaged };
}
