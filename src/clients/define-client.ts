import type { Client, ProxyRules } from './client.ts';
import { COMMON_FIELDS, COMMON_KEYS, COMMON_TYPES } from './dialects/common.ts';
import { transportByType, type Dialect, type Transport } from './reading/dialect.ts';

type WithDefaults<Full, Key extends keyof Full> = Omit<Full, Key> & Partial<Pick<Full, Key>>;

export type ClientRecord = WithDefaults<Omit<Client, 'dialect' | 'proxy'>, 'merge' | 'unreadFiles'> & {
  readonly dialect: WithDefaults<Dialect, 'keys' | 'fields' | 'transport' | 'stdio'> & {
    /** Maps each value of a server entry's `type` to a transport. Ignored if `transport` is given. */
    readonly types?: Readonly<Record<string, Transport['kind']>>;
  };
  readonly proxy?: WithDefaults<ProxyRules, 'exemptions' | 'understands'>;
};

/** Builds a `Client` with default values. For an app that cannot use HTTP, pass `dialect: { http: undefined }`. */
export function defineClient(record: ClientRecord): Client {
  const { keys = COMMON_KEYS, types = COMMON_TYPES } = record.dialect;
  return {
    merge: 'whole',
    unreadFiles: () => [],
    ...record,
    dialect: {
      keys,
      transport: (raw) => transportByType({ type: 'type', ...keys }, raw, types),
      fields: COMMON_FIELDS,
      http: (url) => ({ url }),
      stdio: (command, args) => ({ command, args }),
      ...record.dialect,
    },
    proxy: record.proxy && {
      exemptions: ['no_proxy', 'NO_PROXY'],
      understands: ['networks', 'ports', 'spaces', 'star', 'listed-star'],
      ...record.proxy,
    },
  };
}
