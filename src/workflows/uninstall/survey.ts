import { hasKnownSyntax } from '../../changes/journal/record.ts';
import type { Client } from '../../clients/client.ts';
import { CLIENT_IDS, clientOf } from '../../clients/index.ts';
import { isInstalled, type ClientState } from '../../clients/observe.ts';
import { createReader } from '../../clients/reading/reader.ts';
import { pluginServers } from '../../clients/resolving/plugin-servers.ts';
import { readConfig } from '../../config-file/read.ts';
import { groupBy } from '../../model/group-by.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import type { Host } from '../../platform/host.ts';
import { realFileOf } from '../../platform/real-file.ts';
import { observeClients } from '../diagnose.ts';
import { filesOf, entriesOfClient, entriesInWrittenFiles, type EntryLocation } from './entries.ts';
import type { Past } from './past.ts';

/** The relay's folder in any spelling: with either slash, escaped or not, and after `~` or a variable. */
const RELAY_FOLDER = /narraleaf-doctor[\\/]+relay[\\/]/i;

/** The server entries, plugins and files that `uninstall` must look at, in clients' configs and files that we wrote. */
export interface Survey {
  /** The entries that have our name or lead to Studio, each once. */
  readonly places: readonly EntryLocation[];
  /** The extensions and plugins that connect an app to Studio. Only the app can remove them. */
  readonly plugins: readonly InstalledPlugin[];
  /** Every file that could hold the token or name the relay. */
  readonly files: readonly string[];
  /** The configs that are there but cannot be parsed, so that their entries are not among `places`. */
  readonly damaged: readonly string[];
  /** The files that we wrote and cannot read now. They could hold anything. */
  readonly unreadable: readonly string[];
}

interface InstalledPlugin {
  readonly app: string;
  readonly name: string;
  readonly isExtension?: boolean;
}

export function survey(host: Host, past: Past, link: StudioLink): Survey {
  // Every file read for a client, such as its `.env`, is noted, because it may hold the token.
  const opened = new Set<string>();
  const read: Host['files']['read'] = (file, ...rest) => {
    opened.add(file);
    return host.files.read(file, ...rest);
  };
  const reader = createReader({ ...host, files: { ...host.files, read } });
  // A project's config can still hold the token after its client has been uninstalled.
  const hasProjectFile = (client: Client): boolean =>
    [host.cwd, ...(link.openProjects ?? [])]
      .flatMap((folder) => client.sources(reader, folder))
      .some((each) => !each.borrowed && reader.source(each).kind !== 'missing');
  const ids = CLIENT_IDS.filter((id) => isInstalled(reader, clientOf(id)) || hasProjectFile(clientOf(id)));
  const { clients } = observeClients(host, link, ids, { reader, withMisplaced: false });
  const histories = [...past.configs.values()];
  const found = [
    ...clients.flatMap((state) => entriesOfClient(state, link)),
    ...entriesInWrittenFiles(reader, histories, link),
  ];
  // A plugin's server entry is skipped: it is removed with the plugin, and never holds the user's token.
  const places = found.filter(({ target }) => target.scope !== 'plugin');
  const byPlace = groupBy(places, ({ target, path }) => JSON.stringify([realFileOf(host, target.file), path]));

  const written = histories.map(([{ target }]) => ({ target, content: host.files.read(target.file) }));
  const unparsed = written.filter(
    ({ target, content }) =>
      content.kind === 'file' && !(hasKnownSyntax(target) && readConfig(content.bytes, target.syntax).ok),
  );
  const fileOf = ({ target }: { target: { file: string } }): string => target.file;
  return {
    places: [...byPlace.values()].map(([place]) => place),
    plugins: clients.flatMap((state) => pluginsOf(state, link)),
    files: [...new Set([...clients.flatMap(filesOf), ...found.map(fileOf), ...written.map(fileOf), ...opened])],
    damaged: [...clients.flatMap(({ backups }) => [...backups.keys()]), ...unparsed.map(fileOf)],
    unreadable: written
      .filter(({ content }) => content.kind === 'unreadable' && content.cause !== 'not-a-file')
      .map(fileOf),
  };
}

function pluginsOf({ reader, client }: ClientState, link: StudioLink): InstalledPlugin[] {
  const sources = pluginServers(reader, client, link, reader.host.cwd).map(({ top }) => top.source);
  const byName = groupBy(sources, ({ plugin = '' }) => plugin);
  return [...byName].map(([name, [{ isExtension }]]) => ({ app: client.name, name, isExtension }));
}

/** The files that may start the installed relay. A text search is used, so damaged files and renamed entries count. */
export function filesNamingRelay(host: Host, { files, unreadable }: Survey): string[] {
  return [...files.filter((file) => RELAY_FOLDER.test(searchableText(host, file))), ...unreadable];
}

/** A file's text, good for finding ASCII in it whether it was saved as UTF-8, UTF-16 or in a code page. */
export function searchableText(host: Host, file: string): string {
  const read = host.files.read(file);
  return read.kind === 'file' ? read.bytes.toString('latin1').replaceAll('\0', '') : '';
}
