import type { Json } from '../../model/json.ts';
import type { Entry } from '../entry.ts';
import type { Block } from '../source.ts';
import type { Definition } from './definitions.ts';
import type { Launch } from './launch.ts';

/** A server as its client would use it. */
export interface Server {
  readonly name: string;
  /** The definitions that the client merges into this server, from the weakest to the strongest. */
  readonly definitions: readonly Definition[];
  /** The strongest of the server's definitions. */
  readonly top: Definition;
  readonly raw: Json;
  readonly entry: Entry;
  readonly launch?: Launch;
  readonly block?: Block;
}
