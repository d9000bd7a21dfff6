import type { JsonObject, KeyPath } from '../../model/json.ts';
import type { UnreadFile } from '../source.ts';

/** An entry for Studio in a file, or under a key, that the client never reads. */
export interface MisplacedEntry extends UnreadFile {
  readonly path: KeyPath;
  readonly raw: JsonObject;
  /** True if the entry is in a file that the client reads, but under a key that it ignores. */
  readonly inReadFile: boolean;
  /** The key path to delete: that of the entry, or of its outermost parent that holds nothing else. */
  readonly removable: KeyPath;
  /** Why the client misses the entry although it is under the right key. */
  readonly hiddenBy?: 'list' | 'duplicate-key';
}
