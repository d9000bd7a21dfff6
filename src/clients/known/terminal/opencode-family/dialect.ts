import * as v from 'valibot';
import { COMMON_KEYS } from '../../../dialects/common.ts';
import { invalid } from '../../../entry.ts';
import { MILLISECONDS, STRING_MAP, STRINGS, TABLE, transportByType, type Dialect } from '../../../reading/dialect.ts';

const KEYS = { ...COMMON_KEYS, args: undefined, env: 'environment' };
const PHASE_TIMEOUTS = v.pipe(
  TABLE,
  v.object(v.entriesFromList(['startup', 'catalog', 'execution'], v.optional(MILLISECONDS))),
);

export const DIALECT: Dialect = {
  keys: KEYS,
  transport: (raw) =>
    raw.type === undefined
      ? invalid('no-type', 'type')
      : transportByType(KEYS, raw, { remote: 'http', local: 'stdio' }),
  fields: {
    url: v.string(),
    headers: STRING_MAP,
    command: STRINGS,
    environment: STRING_MAP,
    enabled: v.boolean(),
    timeout: v.union([MILLISECONDS, PHASE_TIMEOUTS]),
    oauth: v.union([v.literal(false), v.object({})]),
  },
  // An invalid server entry stops opencode from starting, unless the entry has a boolean `enabled`.
  isFatal: (raw) => typeof raw.enabled !== 'boolean',
  request: { sendsHost: true, dropsUserinfo: true },
  variables: { pattern: /\{(?:env:(?<name>[^}]+)|file:(?<file>[^}]+))\}/g, unset: 'empty' },
  switchedOff(...entries) {
    const last = entries.findLast((raw) => typeof raw.enabled === 'boolean' || raw.disabled === true);
    if (last?.enabled === undefined) return last && 'disabled';
    return last.enabled === false ? 'enabled' : undefined;
  },
  // Without `oauth: false`, opencode answers a rejected token by trying an OAuth login, which fails with no message.
  http: (url) => ({ type: 'remote', url, oauth: false }),
  stdio: (command, args) => ({ type: 'local', command: [command, ...args] }),
};
