import { isSameFile } from '../platform/real-file.ts';
import type { Client } from './client.ts';
import { CLIENTS } from './index.ts';
import type { Reader } from './reading/reader.ts';
import type { MisplacedEntry } from './resolving/misplaced-entry.ts';

/**
 * Whether another client reads this entry, through a link between the two clients' files. When Trae's `mcp.json` is a
 * link to VS Code's, the entry under `mcpServers` is Trae's, and no mistake in VS Code's file.
 */
export function isReadThroughLink(reader: Reader, client: Client, { target, path }: MisplacedEntry): boolean {
  const { host } = reader;
  const key = JSON.stringify(path.slice(0, -1));
  return CLIENTS.filter((other) => other !== client)
    .flatMap((other) => other.sources(reader, host.cwd))
    .filter((source) => !source.borrowed && JSON.stringify(source.key) === key)
    .some(({ target: { file } }) => file !== target.file && isSameFile(host, file, target.file));
}
