import type { ClientFiles } from './client-files.ts';
import type { Client, ProxyRules } from './client.ts';
import { COMMON_FIELDS, COMMON_KEYS, COMMON_TYPES } from './dialects/common.ts';
import { transportByType, type Dialect, type Transport } from './reading/dialect.ts';

type WithDefaults<Full, Key extends keyof Full> = Omit<Full, Key> & Partial<Pick<Full, Key>>;

type Locations = Pick<Client, 'installPaths' | 'sources' | 'destinations'>;

export type ClientRecord = WithDefaults<
  Omit<Client, keyof Locations | 'dialect' | 'proxy'>,
  'logName' | 'merge' | 'unreadFiles' | 'environment'
> & {
  readonly dialect: WithDefaults<Dialect, 'keys' | 'fields' | 'transport' | 'stdio'> & {
    readonly types?: Readonly<Record<string, Transport['kind']>>;
  };
  readonly proxy?: WithDefaults<ProxyRules, 'exemptions' | 'understands'>;
};

export type WithFiles = { readonly files: ClientFiles } & Partial<Locations>;

/** Builds a `Client` with default values. For an app that cannot use HTTP, pass `dialect: { http: undefined }`. */
export function defineClient(record: ClientRecord & (WithFiles | Locations)): Client {
  const { installPaths, sources, destinations } = 'files' in record ? { ...record.files, ...record } : record;
  const { keys = COMMON_KEYS, types = COMMON_TYPES } = record.dialect;
  return {
    logName: new RegExp(`^${record.id}`, 'i'),
    merge: 'whole',
    unreadFiles: () => [],
    environment: ({ host }) => host.env,
    ...record,
    installPaths,
    sources,
    destinations,
    publicNames: { ...('files' in record && record.files.publicNames), ...record.publicNames },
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
