import type { Json } from '../../model/json.ts';
import type { Entry } from '../entry.ts';
import type { Block } from '../source.ts';
import type { Definition } from './definitions.ts';
import type { Launch } from './launch.ts';

/** An MCP server as a client would use it, after merging its entries from all of the client's config files. */
export interface Server {
  readonly name: string;
  /** The server's entry in each config file that the client takes it from, lowest priority first. */
  readonly definitions: readonly Definition[];
  readonly top: Definition;
  readonly raw: Json;
  readonly entry: Entry;
  readonly launch?: Launch;
  readonly block?: Block;
}
