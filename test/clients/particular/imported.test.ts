import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { bearer, configure, diagnose, homeWithStudio, httpEntry, OLD_TOKEN, KEEP_HTTP } from '../../support/clients.ts';
import { jsonIn } from './support.ts';

async function withMcporter(owner, token) {
  const { home, studio } = await homeWithStudio();
  const own = home.write('.mcporter/mcporter.json', { mcpServers: {} });
  const theirs = configure(home, owner, httpEntry(owner, { url: studio.url, token: token ?? studio.token }));
  return { home, studio, own, theirs };
}

test('a stale entry that MCPorter imports is reported once, and repaired in its own file', async () => {
  const { home, studio, own, theirs } = await withMcporter('cursor', OLD_TOKEN);
  const report = await diagnose(home);
  expect(report.failures).toEqual(['client.token-stale']);
  expect(report.finding('client.token-stale').clients).toEqual(['cursor', 'mcporter']);
  expect((await home.run(['doctor', '--fix', '--yes', ...KEEP_HTTP])).exit).toBe(0);
  expect(jsonIn(theirs).mcpServers.narraleaf).toEqual(httpEntry('cursor', studio));
  expect(jsonIn(own).mcpServers).toEqual({});
});

test("a repair for MCPorter alone gives it an entry, and leaves the other client's file", async () => {
  const { home, own, theirs } = await withMcporter('opencode', OLD_TOKEN);
  const before = fs.readFileSync(theirs);
  expect((await home.run(['doctor', '--client', 'mcporter', '--fix', '--yes'])).exit).toBe(0);
  expect(fs.readFileSync(theirs)).toEqual(before);
  expect(jsonIn(own).mcpServers).toMatchObject({ narraleaf: { args: expect.arrayContaining(['--client=mcporter']) } });
});

test("Codex's entry, which MCPorter cannot use, is no failure", async () => {
  const { home } = await withMcporter('codex');
  const report = await diagnose(home);
  expect(report.failures).toEqual([]);
  expect(report.finding('client.not-configured')).toMatchObject({ status: 'note', clients: ['mcporter'] });
});

test("a stale entry of Kilo Code's older extension stays as it is, beneath a new one", async () => {
  const { home, studio } = await homeWithStudio();
  const older = { mcpServers: { narraleaf: { type: 'streamable-http', url: studio.url, headers: bearer(OLD_TOKEN) } } };
  const storage = path.join(home.appData, 'Code/User/globalStorage/kilocode.kilo-code');
  const file = home.write(path.join(storage, 'settings/mcp_settings.json'), older);
  expect((await diagnose(home)).failures).toEqual(['client.token-stale']);
  expect((await home.run(['doctor', '--fix', '--yes', ...KEEP_HTTP])).exit).toBe(0);
  expect(jsonIn(file)).toEqual(older);
  expect(jsonIn(home.at('.config/kilo/kilo.json')).mcp.narraleaf.headers).toEqual(bearer(studio.token));
});
