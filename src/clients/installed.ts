import type { Host } from '../platform/host.ts';
import { findProgram } from '../platform/processes/programs.ts';
import { withoutBorrowed } from './client-files.ts';
import type { Client } from './client.ts';
import type { Reader } from './reading/reader.ts';

const NOT_FROM_CLIENT = /^(?:skills?|\.DS_Store|desktop\.ini)$/i;

export function isPresent(reader: Reader, client: Client): boolean {
  const { host } = reader;
  if (client.installPaths(host).some((path) => showsInstallation(host, path))) return true;
  if (client.program && reader.mayHaveProgram(client.program) && programOf(host, client)) return true;
  // Look for just one project config file, the one that `setup` writes. Checking all would take dozens of lookups.
  const { project } = client.destinations(reader);
  const own = withoutBorrowed([...client.sources(reader), ...(project ? [project] : [])]);
  return (
    own.some((source) => reader.source(source).kind !== 'missing') ||
    client.unreadFiles(reader).some(({ target }) => host.files.info(target.file))
  );
}

export function programOf(host: Host, { program, ownsProgram }: Client): string | undefined {
  const found = program === undefined ? undefined : findProgram(host, program);
  return found !== undefined && (ownsProgram?.(host, found) ?? true) ? found : undefined;
}

/**
 * Whether the file or folder at `path` shows that a client is installed. A folder does not count if it holds only
 * things that Studio or a skill installer put there.
 */
export function showsInstallation({ files }: Host, path: string): boolean {
  const kind = files.info(path)?.kind;
  return kind === 'folder' ? files.list(path).some((name) => !NOT_FROM_CLIENT.test(name)) : kind !== undefined;
}
