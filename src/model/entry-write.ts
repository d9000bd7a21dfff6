import type { Json, KeyPath } from './json.ts';

export interface EntryWrite {
  readonly owner: string;
  readonly file: string;
  readonly path: KeyPath;
  /** The value written, or absent if the key was removed. It may hold a token, so it is never shown. */
  readonly value?: Json;
  /** The write happened between `earliest` and `latest`, in epoch milliseconds. The exact time is not recorded. */
  readonly earliest: number;
  readonly latest: number;
}
