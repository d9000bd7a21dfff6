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
import type { InstalledPlugin } from '../../report/uninstall.ts';
import { observeClients } from '../observe-clients.ts';
import { filesOf, entriesOfClient, recordedEntries, type EntryLocation } from './entries.ts';
import type { Past } from './past.ts';

/** Matches the path of our relay's folder in a config file, with slashes or with plain or escaped backslashes. */
const RELAY_FOLDER = /narraleaf-doctor[\\/]+relay[\\/]/i;

export interface Survey {
  readonly places: readonly EntryLocation[];
  /** The extensions and plugins that connect an agent app to Studio. The user must remove them in that app. */
  readonly plugins: readonly InstalledPlugin[];
  readonly files: readonly string[];
  readonly damaged: readonly string[];
  /** The files that this program once wrote and cannot read now. They may still hold Studio's token. */
  readonly unreadable: readonly string[];
}

export function survey(host: Host, past: Past, link: StudioLink): Survey {
  // Collect the path of every file read for an agent app, such as its `.env`, as any of them may hold Studio's token.
  const opened = new Set<string>();
  const read: Host['files']['read'] = (file, ...rest) => {
    opened.add(file);
    return host.files.read(file, ...rest);
  };
  const reader = createReader({ ...host, files: { ...host.files, read } });
  // Also search an app that is not installed if a project has a config file for it. The file may hold Studio's token.
  const hasProjectFile = (client: Client): boolean =>
    [host.cwd, ...(link.openProjects ?? [])]
      .flatMap((folder) => client.sources(reader, folder))
      .some((each) => !each.borrowed && reader.source(each).kind !== 'missing');
  const ids = CLIENT_IDS.filter((id) => isInstalled(reader, clientOf(id)) || hasProjectFile(clientOf(id)));
  const { clients } = observeClients(host, link, ids, { reader, withMisplaced: false });
  const histories = [...past.configs.values()];
  const found = [
    ...clients.flatMap((state) => entriesOfClient(state, link)),
    ...recordedEntries(reader, histories, link),
  ];
  // Skip server entries that a plugin supplies. They are removed with the plugin, and never hold Studio's token.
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

/** Lists files that may start `narraleaf relay`. A plain text search also covers damaged files and renamed entries. */
export function filesNamingRelay(host: Host, { files, unreadable }: Survey): string[] {
  return [...files.filter((file) => RELAY_FOLDER.test(searchableText(host, file))), ...unreadable];
}

/** Reads a file as text in which ASCII words can be searched, whether it is in UTF-8, UTF-16 or a code page. */
export function searchableText(host: Host, file: string): string {
  return host.files.read(file).bytes?.toString('latin1').replaceAll('\0', '') ?? '';
}
