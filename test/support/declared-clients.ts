import fs from 'node:fs';
import { CLIENTS } from '../../src/clients/index.ts';
import { createReader } from '../../src/clients/reading/reader.ts';
import { changeValues } from '../../src/config-file/edit.ts';
import { readConfig } from '../../src/config-file/read.ts';
import { valueAt } from '../../src/model/json.ts';
import { hostIn } from './changes.ts';

/** Every client with its user config file in this home. Built from the client registry, so new clients are included. */
export function declaredClients(home) {
  const reader = createReader(hostIn(home));
  return CLIENTS.map((client) => {
    const { target, key } = client.destinations(reader).user;
    const { file, syntax } = target;
    const { dialect } = client;
    return {
      id: client.id,
      file,
      dialect,
      http: (url, headers) => ({ ...dialect.http(url), [dialect.keys.headers]: headers }),
      command: (program, args) => dialect.stdio(program, args),
      servers: () => valueAt(readConfig(fs.readFileSync(file), syntax).value, key),
      /** Overwrites the client's config file so that it holds only `servers`, a map from name to entry. */
      write(servers) {
        home.write(file, changeValues(undefined, syntax, changesFor(key, servers)));
      },
    };
  });
}

function changesFor(key, servers) {
  const changes = Object.entries(servers).map(([name, value]) => ({ path: [...key, name], value }));
  return changes.length > 0 ? changes : [{ path: key, value: {} }];
}
