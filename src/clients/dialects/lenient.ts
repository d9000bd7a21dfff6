import * as v from 'valibot';
import type { JsonObject } from '../../model/json.ts';
import { invalid, type InvalidEntry } from '../entry.ts';
import { STRING_MAP, STRINGS, TABLE, transportOf, type Dialect, type EntryKeys } from '../reading/dialect.ts';
import { COMMON_KEYS, offWhen } from './common.ts';

const ADDRESS_KEYS = ['url', 'serverUrl', 'httpUrl', 'baseUrl'];

/** An app that finds the transport by itself may still try the old one when it is told to. */
const DOUBTFUL_TYPES = ['sse', 'stdio'];

/**
 * The usual `mcpServers` entry, for an app that cannot be run and whose source is closed. It reads any entry that could
 * work, so that the port and the token are always judged, and it only doubts one that strays from the app's documents.
 */
export function lenientDialect(address: EntryKeys['address'] = COMMON_KEYS.address): Omit<Dialect, 'stdio'> {
  const keys = { ...COMMON_KEYS, address };
  const addressKeyOf = (raw: JsonObject): string | undefined =>
    [...address, ...ADDRESS_KEYS].find((key) => raw[key] !== undefined);

  function doubt(raw: JsonObject): InvalidEntry | undefined {
    if (raw.command !== undefined) return undefined;
    if (!address.some((key) => key === addressKeyOf(raw))) return invalid('no-address', address[0]);
    if (DOUBTFUL_TYPES.some((type) => type === raw.type)) return invalid('mixed', keys.type);
    return v.is(v.optional(STRING_MAP), raw.headers) ? undefined : invalid('bad-value', keys.headers);
  }

  return {
    keys,
    transport: (raw) => transportOf(keys, raw, raw.command === undefined ? 'http' : 'stdio', addressKeyOf(raw)),
    fields: {
      ...Object.fromEntries(address.map((key) => [key, v.string()])),
      headers: TABLE,
      command: v.string(),
      args: STRINGS,
      env: TABLE,
    },
    doubt,
    switchedOff: offWhen('disabled', true),
    http: (url) => ({ [address[0]]: url }),
  };
}
