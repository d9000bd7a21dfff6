import { expect, test } from 'vitest';
import { CLIENT_IDS } from '../../../src/clients/index.ts';
import { bearer, diagnose, homeWithStudio, OLD_TOKEN } from '../../support/clients.ts';
import { declaredClients } from '../../support/declared-clients.ts';
import { freePort, installStudio, startStudio } from '../../support/studio.ts';

// These tests set up all clients in one home folder, so that clients share config files as they do on a real computer.

async function arrange() {
  const { home, studio } = await homeWithStudio();
  const executable = installStudio(home);
  home.write('.gemini/trustedFolders.json', { [home.dir]: 'TRUST_FOLDER' });
  const clients = declaredClients(home);
  return { home, studio, executable, clients, overHttp: clients.filter(({ dialect }) => dialect.http) };
}

const clientsWith = ({ json }, id) =>
  CLIENT_IDS.filter((client) => json.findings.some((each) => each.id === id && each.clients.includes(client)));
const idsOf = (clients) => clients.map(({ id }) => id);
const withoutJournal = (home) =>
  Object.entries(home.snapshot()).filter(
    ([name]) => !/narraleaf-doctor|NarraLeaf Studio|^\.local(?:.share)?$/.test(name),
  );

async function expectAllRight(home) {
  const report = await diagnose(home);
  expect(report.failures).toEqual([]);
  expect(clientsWith(report, 'client.ok')).toEqual(CLIENT_IDS);
  return report;
}

test.each([[[]], [['--transport', 'stdio']]])(
  'setup %j connects every client, a second run changes nothing, and undo leaves no trace',
  async (flags) => {
    const { home } = await arrange();
    const before = withoutJournal(home);
    const setup = () => home.run(['setup', ...CLIENT_IDS, ...flags, '--json']);
    expect(await setup()).toMatchObject({ exit: 0, json: { outcome: 'changed' } });
    const { json } = await expectAllRight(home);
    expect(json.findings.filter(({ details }) => details.cure === 'setting')).toEqual([]);
    expect((await setup()).json.outcome).toBe('unchanged');
    await home.run(['undo', '--yes']);
    expect(withoutJournal(home)).toEqual(before);
  },
);

test('setup --remove takes the entry out of every client', async () => {
  const { home, clients } = await arrange();
  await home.run(['setup', ...CLIENT_IDS]);
  expect((await home.run(['setup', ...CLIENT_IDS, '--remove'])).exit).toBe(0);
  expect(clients.filter((client) => client.servers()?.narraleaf).map(({ id }) => id)).toEqual([]);
});

test.each([
  ['client.token-stale', ({ url }) => [url, bearer(OLD_TOKEN)]],
  ['client.token-missing', ({ url }) => [url, { 'X-Note': 'none' }]],
  ['client.port-mismatch', ({ token }) => ['http://127.0.0.1:54080/mcp', bearer(token)]],
  ['client.address-wrong', ({ url, token }) => [url.replace('/mcp', '/api'), bearer(token)]],
  ['client.origin-header', ({ url, token }) => [url, { ...bearer(token), Origin: 'http://localhost' }]],
])('%s is found in every client that speaks HTTP, and repaired', async (id, requestOf) => {
  const { home, studio, overHttp } = await arrange();
  await home.run(['setup', ...CLIENT_IDS]);
  for (const client of overHttp) client.write({ narraleaf: client.http(...requestOf(studio)) });
  const report = await diagnose(home);
  expect(clientsWith(report, id)).toEqual(idsOf(overHttp));
  expect(new Set(report.failures)).toEqual(new Set([id]));

  const { json } = await home.run(['doctor', '--fix', '--yes', '--json']);
  const places = json.changes.map(({ file, path }) => JSON.stringify([file, path]));
  expect(places).toEqual([...new Set(places)]);
  await expectAllRight(home);
});

test('a bridge whose program has moved is found in every client, and repaired', async () => {
  const { home, clients } = await arrange();
  for (const client of clients)
    client.write({ narraleaf: client.command(home.at('gone/narraleaf-studio'), ['--mcp-stdio']) });
  expect(clientsWith(await diagnose(home), 'bridge.executable-missing')).toEqual(CLIENT_IDS);
  await home.run(['doctor', '--fix', '--yes']);
  await expectAllRight(home);
});

test('port --set moves every client with Studio, and undo moves them back', async () => {
  const { home, studio } = await arrange();
  await home.run(['setup', ...CLIENT_IDS]);
  await studio.quit();
  const before = withoutJournal(home);
  expect((await home.run(['port', '--set', String(await freePort()), '--yes'])).exit).toBe(0);
  const moved = await startStudio(home);
  expect(moved.port).not.toBe(studio.port);
  await expectAllRight(home);
  await moved.quit();
  expect((await home.run(['undo', '--yes'])).exit).toBe(0);
  expect(withoutJournal(home)).toEqual(before);
});
