import fs from 'node:fs';
import { clientOf } from '../../../src/clients/index.ts';
import { observeClient } from '../../../src/clients/observe.ts';
import { createReader } from '../../../src/clients/reading/reader.ts';
import { Secret } from '../../../src/model/secret.ts';
import { locateProfile } from '../../../src/studio/profile.ts';

export const URL = 'http://127.0.0.1:54080/mcp';
export const TOKEN = 'n3wn3wn3wn3wn3wn3wn3wn3wn3wn3wn3wn3wn3wn3wA';
export const AUTH = { Authorization: `Bearer ${TOKEN}` };

export const jsonIn = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));

/** Reads client `id`'s config on a fake host. Returns its server entry for Studio and its tool permissions. */
export function look({ host }, id) {
  const client = clientOf(id);
  const reader = createReader(host);
  const profileDir = locateProfile(host).dir;
  const state = observeClient(reader, client, {
    profileDir,
    standardProfileDir: profileDir,
    port: 54_080,
    token: new Secret(TOKEN),
    endpoint: 'serving',
  });
  const [server] = state.here.servers;
  return {
    state,
    server,
    userFile: state.destinations.user.target.file,
    accessTo: (name) => client.toolUse.access(reader, server, host.cwd)({ name, readOnly: false }),
    preApproval: () => client.toolUse.preApproval(reader, server, host.cwd),
  };
}
