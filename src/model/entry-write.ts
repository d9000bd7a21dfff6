import type { Json, KeyPath } from './json.ts';

/** One value that this program wrote into a config file, as the undo journal records it. */
export interface EntryWrite {
  /** The id of the client whose file it is. */
  readonly owner: string;
  readonly file: string;
  readonly path: KeyPath;
  /** Absent when the key was removed. It may hold a token, so it is compared and never shown. */
  readonly value?: Json;
  /** The write happened between these times, in milliseconds since 1970. The journal dates only whole runs. */
  readonly earliest: number;
  readonly latest: number;
}
