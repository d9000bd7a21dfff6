import type { JsonObject, KeyPath } from '../../model/json.ts';
import type { UnreadFile } from '../source.ts';

/** An entry for Studio in a file, or under a key, that the client never reads. */
export interface MisplacedEntry extends UnreadFile {
  readonly path: KeyPath;
  readonly raw: JsonObject;
  readonly inReadFile: boolean;
  /** The key path to delete to remove this entry. It includes any parent objects that hold nothing but this entry. */
  readonly removable: KeyPath;
  /** Set if the client misses the entry because a parent key, such as `mcpServers`, is an array or appears twice. */
  readonly hiddenBy?: 'list' | 'duplicate-key';
}
