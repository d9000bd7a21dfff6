import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CLIENT_IDS } from '../../../src/clients/index.ts';
import { bearer, diagnose, homeWithStudio, httpEntry, OLD_TOKEN } from '../../support/clients.ts';
import { declaredClients } from '../../support/declared-clients.ts';
import { freePort, installStudio } from '../../support/studio.ts';

const SEED = Number(process.env.FUZZ_SEED ?? 1);
const NAMES = ['backup', 'narraleaf-docs', 'my-narraleaf', 'narraleaf_backup', 'studio'];

/** Builds config entries that mention Studio (its URL, token or path) but belong to other MCP servers. */
function neighboursOf(client, { url, token, executable }, otherPort) {
  const words = [url, token, `Bearer ${token}`, 'narraleaf', '--mcp-stdio', executable];
  const envKey = client.dialect.keys.env;
  const command = (args, more) => ({ ...client.command(process.execPath, ['b.js', ...args]), ...more });
  const http = (address, headers) => client.http(address, { ...bearer('theirs'), ...headers });
  const elsewhere = `http://127.0.0.1:${otherPort}/mcp`;
  const commands = [
    ...words.flatMap((word) => [
      command([word]),
      command([`--upstream=${word}`]),
      ...['STUDIO_URL', 'URL', 'Authorization', 'narraleaf', 'command'].map((name) =>
        command([], { [envKey]: { [name]: word } }),
      ),
      command([], { description: word }),
      command([], { backupUrl: word }),
    ]),
    command([executable, '--mcp-stdio']),
    command(['mcp-remote', url, '--header', `Authorization: Bearer ${token}`]),
    command([], { upstream: { url, headers: bearer(token) } }),
    client.command('npx', ['-y', 'mcp-remote', elsewhere, '--header', `X-Studio: ${url}`]),
    client.command('npx', ['-y', 'some-gateway', '--', executable, '--mcp-stdio']),
  ];
  if (!client.dialect.http) return commands;
  return [
    ...commands,
    ...words.flatMap((word) => [
      http(elsewhere, { 'X-Upstream': word }),
      http(`${elsewhere}?to=${encodeURI(word)}`),
      http(`https://gateway.example/${encodeURI(word)}`),
    ]),
    http('https://gateway.example/mcp', bearer(token)),
  ];
}

/** Whether `short` is `long` with characters left out, and none changed or moved. */
function isWithin(short, long) {
  let at = 0;
  return short.split('').every((character) => (at = long.indexOf(character, at) + 1) > 0);
}

const verdictOf = ({ json }) => json.findings.map(({ id, status, clients, fixable }) => [id, status, clients, fixable]);

describe("servers that only mention Studio, in every client's file", () => {
  async function arrange() {
    const { home, studio } = await homeWithStudio();
    const executable = installStudio(home);
    const otherPort = await freePort();
    home.write('.gemini/trustedFolders.json', { [home.dir]: 'TRUST_FOLDER' });
    const clients = declaredClients(home).map((client, position) => {
      const entries = neighboursOf(client, { ...studio, executable }, otherPort);
      const order = fc.shuffledSubarray(entries, { minLength: entries.length });
      const names = fc.array(fc.constantFrom(...NAMES), { minLength: entries.length, maxLength: entries.length });
      const [[shuffled, stems]] = fc.sample(fc.tuple(order, names), { seed: SEED + position, numRuns: 1 });
      const neighbours = Object.fromEntries(
        shuffled.map((entry, index) => [NAMES[index] ?? `${stems[index]}-${index}`, entry]),
      );
      const stale = client.dialect.http
        ? client.http(studio.url, bearer(OLD_TOKEN))
        : client.command(home.at('gone/narraleaf-studio'), ['--mcp-stdio']);
      return { ...client, neighbours, stale };
    });
    return { home, studio, clients };
  }

  test.each(['no entry', 'a stale entry'])('change no verdict beside %s of ours', async (ours) => {
    const { home, clients } = await arrange();
    const own = (client) => (ours === 'no entry' ? {} : { narraleaf: client.stale });
    for (const client of clients) client.write(own(client));
    const alone = verdictOf(await diagnose(home));
    for (const client of clients) client.write({ ...client.neighbours, ...own(client) });
    expect(verdictOf(await diagnose(home))).toEqual(alone);
  });

  test('keep their bytes, and are never shown, through every command that writes', async () => {
    const { home, studio, clients } = await arrange();
    const texts = () => clients.map(({ file }) => home.read(file));
    for (const client of clients) client.write(client.neighbours);
    const originals = texts();
    async function expectKept(args, outcome) {
      const { json, stdout } = await home.run([...args, '--json']);
      expect([args[0], json.outcome]).toEqual([args[0], outcome]);
      for (const [index, client] of clients.entries()) {
        const { narraleaf: _, ...others } = client.servers();
        expect([client.id, others]).toEqual([client.id, client.neighbours]);
        expect([client.id, isWithin(originals[index], home.read(client.file))]).toEqual([client.id, true]);
      }
      expect(stdout).not.toMatch(/backup-|narraleaf-docs|b\.js|gateway/);
    }

    await expectKept(['setup', ...CLIENT_IDS, '--remove'], 'unchanged');
    await expectKept(['setup', ...CLIENT_IDS], 'changed');
    await expectKept(['setup', ...CLIENT_IDS, '--remove'], 'changed');
    expect(texts()).toEqual(originals);

    for (const client of clients) client.write({ ...client.neighbours, narraleaf: client.stale });
    const stale = texts();
    await expectKept(['doctor', '--fix', '--yes'], 'changed');
    await studio.quit();
    await expectKept(['port', '--set', String(await freePort()), '--yes'], 'changed');
    await expectKept(['undo', '--yes'], 'changed');
    await expectKept(['undo', '--yes'], 'changed');
    expect(texts()).toEqual(stale);
  });
});

test('setup adds its own entry beside a server whose env names Studio', async () => {
  const { home, studio } = await homeWithStudio();
  const backup = { command: 'node', args: ['b.js'], env: { STUDIO_URL: studio.url, API_KEY: 'k' } };
  home.write('.claude.json', { mcpServers: { backup } });
  await home.run(['setup', 'claude-code']);
  const { mcpServers } = home.readJson('.claude.json');
  expect(mcpServers.backup).toEqual(backup);
  expect(mcpServers.narraleaf).toMatchObject(httpEntry('claude-code', studio));
});

test('an entry of ours that a misplaced brace put inside another server is reported, and left where it is', async () => {
  const { home, studio } = await homeWithStudio();
  const other = { command: 'node', narraleaf: httpEntry('claude-code', studio) };
  home.write('.claude.json', { mcpServers: { other } });
  expect((await diagnose(home)).failures).toEqual(['client.entry-misplaced']);
  expect((await home.run(['doctor', '--fix', '--yes'])).exit).toBe(0);
  expect(home.readJson('.claude.json').mcpServers.other).toEqual(other);
});
