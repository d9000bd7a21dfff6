import fs from 'node:fs';
import { expect, test } from 'vitest';
import { withClientLock } from '../../../src/changes/lock.ts';
import { clientOf } from '../../../src/clients/index.ts';
import { createReader } from '../../../src/clients/reading/reader.ts';
import { hostIn } from '../../support/changes.ts';
import { bearer, homeWithStudio, OLD_TOKEN, KEEP_HTTP } from '../../support/clients.ts';
import { makeHome } from '../../support/home.ts';
import { makeHost } from '../../support/host.ts';
import { AUTH, jsonIn, look, TOKEN, URL } from './support.ts';

const SHARED = '.cline/data/settings/cline_mcp_settings.json';
const OLD = 'AppData/Roaming/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json';
const RIGHT = { type: 'streamableHttp', url: URL, headers: AUTH };
const list = (narraleaf) => ({ mcpServers: { narraleaf } });

test("a nested entry is repaired with the author's own keys, and its nested neighbour stays", async () => {
  const { home, studio } = await homeWithStudio();
  const own = { timeout: 2000, autoApprove: ['build'] };
  const notes = { transport: { type: 'streamableHttp', url: 'https://notes.example/mcp', headers: bearer('theirs') } };
  const transport = { type: 'streamableHttp', url: studio.url, headers: bearer(OLD_TOKEN) };
  const file = home.write(SHARED, { mcpServers: { notes, narraleaf: { transport, ...own } } });
  expect((await home.run(['doctor', '--fix', '--yes', ...KEEP_HTTP])).exit).toBe(0);
  expect(jsonIn(file).mcpServers).toEqual({
    notes,
    narraleaf: { ...transport, headers: bearer(studio.token), ...own },
  });
});

test("an older extension's file is read and written until a newer one has copied it", () => {
  const machine = makeHost('win32');
  const old = machine.write(OLD, list(RIGHT));
  expect(look(machine, 'cline')).toMatchObject({
    userFile: old,
    server: { top: { source: { target: { file: old } } } },
  });

  const shared = machine.write(SHARED, { mcpServers: {} });
  machine.write('.cline/data/globalState.json', {
    __vscodeLegacyMcpSettingsMigration: { sources: { vscodeGlobalStorage: { path: old } } },
  });
  expect(look(machine, 'cline')).toMatchObject({
    userFile: shared,
    server: undefined,
    state: { misplaced: [{ target: { file: old }, keep: true }] },
  });
});

test('a variable is expanded only where the extension is installed', () => {
  const machine = makeHost('win32', { env: { T: TOKEN } });
  machine.write(SHARED, list({ ...RIGHT, headers: bearer('${env:T}') }));
  const sent = () => look(machine, 'cline').server.entry.credential.value.reveal();
  expect(sent()).toBe('Bearer ${env:T}');
  machine.write(OLD, { mcpServers: {} });
  expect(sent()).toBe(AUTH.Authorization);
});

test("lifting disabledTools keeps other servers' tools in it", () => {
  const machine = makeHost('linux');
  machine.write(SHARED, list(RIGHT));
  machine.write('.cline/data/settings/global-settings.json', { disabledTools: ['notes__build', 'narraleaf__build'] });
  const { accessTo } = look(machine, 'cline');
  expect(accessTo('build')).toMatchObject({ verdict: 'hidden', rule: { lift: [{ value: ['notes__build'] }] } });
  expect(accessTo('agent_status').verdict).toBe('allowed');
});

function lockedTarget() {
  const home = makeHome();
  home.write(SHARED, list(RIGHT));
  return { home, target: clientOf('cline').destinations(createReader(hostIn(home))).user.target };
}

test('Cline cannot take its lock while we hold it', async () => {
  const { home, target } = lockedTarget();
  home.write('staged/owner.1', '');
  // `take` imitates how Cline takes its lock: it renames a folder to the lock's path. Such a rename can replace an
  // empty folder, so `withClientLock` must keep a file in its lock folder to make the rename fail.
  const take = () => fs.renameSync(home.at('staged'), target.lock);
  await withClientLock(target, async () => expect(take).toThrow(/ENOTEMPTY|EEXIST|EPERM/));
  expect(fs.existsSync(target.lock)).toBe(false);
});

test("Cline's lock is waited for, and taken over once it is stale", async () => {
  const { home, target } = lockedTarget();
  home.write(`${target.lock}/owner.1`, '');
  let isStale = false;
  setTimeout(() => {
    fs.utimesSync(target.lock, new Date(0), new Date(0));
    isStale = true;
  }, 300);
  expect(await withClientLock(target, async () => isStale)).toBe(true);
});
