import type { Json, KeyPath } from './json.ts';

export interface EntryWrite {
  readonly owner: string;
  readonly file: string;
  readonly path: KeyPath;
  /** The value written, or absent if the key was removed. It may hold a token, so it is never shown. */
  readonly value?: Json;
  /** We made this edit between `earliest` and `latest` (epoch milliseconds). The undo record has no exact time. */
  readonly earliest: number;
  readonly latest: number;
}
