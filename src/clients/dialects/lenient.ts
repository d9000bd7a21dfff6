import * as v from 'valibot';
import type { JsonObject } from '../../model/json.ts';
import { invalid, type InvalidEntry } from '../entry.ts';
import { STRING_MAP, STRINGS, TABLE, transportOf, type Dialect, type EntryKeys } from '../reading/dialect.ts';
import { COMMON_KEYS, disabledWhen } from './common.ts';

const ADDRESS_KEYS = ['url', 'serverUrl', 'httpUrl', 'baseUrl'];

/** Values of `type` that we warn about in an entry with a URL, as they may stop an app from using Streamable HTTP. */
const DOUBTFUL_TYPES = ['sse', 'stdio'];

/**
 * Builds the rules for reading server entries in a closed-source app that we cannot run. Any entry that could work is
 * accepted, so that its port and token are always checked. An entry that differs from the app's docs gets only a
 * warning.
 */
export function lenientDialect(address: EntryKeys['address'] = COMMON_KEYS.address): Omit<Dialect, 'stdio'> {
  const keys = { ...COMMON_KEYS, address };
  const addressKeyOf = (raw: JsonObject): string | undefined =>
    [...address, ...ADDRESS_KEYS].find((key) => raw[key] !== undefined);

  function possibleProblem(raw: JsonObject): InvalidEntry | undefined {
    if (raw.command !== undefined) return undefined;
    if (!address.some((key) => key === addressKeyOf(raw))) return invalid('no-address', address[0]);
    if (DOUBTFUL_TYPES.some((type) => type === raw.type)) return invalid('mixed', keys.type);
    return v.is(v.optional(STRING_MAP), raw.headers) ? undefined : invalid('bad-value', keys.headers);
  }

  return {
    keys,
    transport: (raw) => transportOf(keys, raw, raw.command === undefined ? 'http' : 'stdio', addressKeyOf(raw)),
    fields: {
      ...v.entriesFromList(address, v.string()),
      headers: TABLE,
      command: v.string(),
      args: STRINGS,
      env: TABLE,
    },
    possibleProblem,
    switchedOff: disabledWhen('disabled', true),
    http: (url) => ({ [address[0]]: url }),
  };
}
