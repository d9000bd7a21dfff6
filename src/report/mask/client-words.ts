import type { ClientWords } from '../../clients/client.ts';
import { FOREIGN_KEYS } from '../../clients/dialects/common.ts';
import { CLIENTS } from '../../clients/index.ts';

/** Config keys that no supported client uses, but that people copy from other apps' manuals. */
const OTHER_KEYS = ['mcp-servers', 'server', 'token', 'auth', 'requestInit'];

/** The file, key and variable names that the clients define. They are not private, so a public report may show them. */
export function clientWords(): Required<ClientWords> {
  const clients = CLIENTS;
  const entryKeys = [FOREIGN_KEYS, ...clients.map(({ dialect }) => dialect.keys)].flatMap((keys) =>
    Object.values<string | readonly string[] | undefined>({ ...keys }).flatMap((each) => each ?? []),
  );
  const fields = clients.flatMap(({ dialect }) => Object.keys({ ...dialect.fields, ...dialect.httpFields }));
  return {
    projectFolders: clients.flatMap(({ words }) => words.projectFolders),
    pathNames: clients.flatMap(({ words }) => words.pathNames),
    keys: [...OTHER_KEYS, ...entryKeys, ...fields, ...clients.flatMap(({ words }) => words.keys)],
    variables: clients.flatMap(({ words }) => words.variables ?? []),
  };
}
