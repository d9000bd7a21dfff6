import type { PublicNames } from '../../clients/client.ts';
import { COMMON_PUBLIC_NAMES, FOREIGN_KEYS } from '../../clients/dialects/common.ts';
import { CLIENTS } from '../../clients/index.ts';

/** Config keys that people copy from the manuals of apps that we do not support. A public report may show them. */
const OTHER_KEYS = ['mcp-servers', 'server', 'token', 'auth', 'requestInit'];

export function clientWords(): Required<PublicNames> {
  const entryKeys = [FOREIGN_KEYS, ...CLIENTS.map(({ dialect }) => dialect.keys)].flatMap((keys) =>
    Object.values<string | readonly string[] | undefined>({ ...keys }).flatMap((each) => each ?? []),
  );
  const fields = CLIENTS.flatMap(({ dialect }) => Object.keys({ ...dialect.fields, ...dialect.httpFields }));
  const all = (kind: keyof PublicNames): string[] =>
    [COMMON_PUBLIC_NAMES, ...CLIENTS.map(({ publicNames }) => publicNames)].flatMap((names) => names?.[kind] ?? []);
  return {
    projectFolders: all('projectFolders'),
    pathNames: all('pathNames'),
    keys: [...OTHER_KEYS, ...entryKeys, ...fields, ...all('keys')],
    variables: all('variables'),
  };
}
