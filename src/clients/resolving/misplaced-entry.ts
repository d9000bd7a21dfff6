import type { JsonObject, KeyPath } from '../../model/json.ts';
import type { UnreadFile } from '../source.ts';

/** An entry for Studio in a file, or under a key, that the client never reads. */
export interface MisplacedEntry extends UnreadFile {
  readonly path: KeyPath;
  readonly raw: JsonObject;
  /** The client reads this file, though not this key. */
  readonly inReadFile: boolean;
  /** The entry, or the outermost wrapping that holds nothing else. */
  readonly removable: KeyPath;
  /** Why the client misses the entry although it is under the right key. */
  readonly hiddenBy?: 'list' | 'duplicate-key';
}
