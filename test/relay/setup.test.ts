import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { parseRelayFlags } from '../../src/model/relay-options.ts';
import { relayFolder } from '../../src/platform/relay-copy.ts';
import { hostIn } from '../support/changes.ts';
import {
  bridgeEntry,
  configure,
  diagnose,
  homeWithStudio,
  HTTP_CLIENTS,
  httpEntry,
  userFile,
} from '../support/clients.ts';
import { CLI, makeHome } from '../support/home.ts';
import { freePort, installStudio, startStudio, writeProfile } from '../support/studio.ts';
import { connectEntry } from './support.ts';

const CLIENTS = [...HTTP_CLIENTS, 'claude-desktop'];
const RELAY = ['--transport', 'relay', '--json'];
const onWindows = process.platform === 'win32';

const entryOf = (home, client = 'cursor') => home.readJson(userFile(home, client)).mcpServers.narraleaf;
const copyOf = ({ command, args }) => (args[0] === 'relay' ? command : args[0]);
const flagsOf = ({ args }) => args.slice(args.indexOf('relay') + 1);
const withFlags = (entry, flags) => ({
  ...entry,
  args: [...entry.args.slice(0, entry.args.indexOf('relay') + 1), ...flags],
});

async function withRelay(client = 'cursor') {
  const { home, studio } = await homeWithStudio({ log: false });
  expect((await home.run(['setup', client, ...RELAY])).exit).toBe(0);
  return { home, studio, entry: entryOf(home, client) };
}

/** Copies this CLI into `folder`, as a download or npx would. Returns the command that runs the copy. */
function download(folder) {
  const [program, script] = CLI;
  if (!script)
    return (fs.cpSync(program, path.join(folder, path.basename(program))), [path.join(folder, path.basename(program))]);
  for (const part of ['bin', 'dist'])
    fs.cpSync(path.join(script, '../..', part), path.join(folder, part), { recursive: true });
  return [program, path.join(folder, 'bin', 'run.js')];
}

test('the relay that setup writes works, diagnosis included, after the folder that setup ran from is deleted', async () => {
  const { home, studio } = await homeWithStudio();
  const folder = home.folder('Downloads/診断 (1)');
  const [program, ...lead] = download(folder);
  await execa(program, [...lead, 'setup', 'cursor', ...RELAY], { cwd: folder, env: home.env, extendEnv: false });
  fs.rmSync(folder, { recursive: true });

  const { call } = await connectEntry(home, entryOf(home));

  expect((await call('story_list')).text).toBe('story_list is done.');
  expect((await call('studio_doctor')).text).toContain('Settings are right (the relay)');
  expect(home.read(userFile(home, 'cursor'))).not.toMatch(new RegExp(`${studio.token}|${studio.port}`));
});

test('every client gets a relay entry that doctor finds right, and undo takes entries and copy back', async () => {
  const { home } = await homeWithStudio({ log: false });
  home.write('.gemini/trustedFolders.json', { [home.dir]: 'TRUST_FOLDER' });
  const setup = ['setup', ...CLIENTS, ...RELAY];
  const before = home.snapshot();
  expect((await home.run([...setup, '--dry-run'])).json.changes.slice(0, 2)).toMatchObject(
    Array(2).fill({ action: 'copy', own: true }),
  );
  expect(home.snapshot()).toEqual(before);

  const { exit, json } = await home.run(setup);

  expect([exit, json.restart.length]).toEqual([0, CLIENTS.length]);
  expect(json.changes.flatMap(({ diff }) => diff).join()).not.toContain('<hidden>');
  const { json: report, failures, warnings } = await diagnose(home);
  expect([failures, warnings]).toEqual([[], []]);
  const onRelay = report.findings.filter(({ id, details }) => id === 'client.ok' && details.transport === 'relay');
  expect(onRelay.flatMap(({ clients }) => clients).toSorted()).toEqual(CLIENTS.toSorted());
  expect(report.findings.map(({ id }) => id)).not.toContain('client.call-limit');
  for (const client of CLIENTS) expect(home.read(userFile(home, client))).toContain(`"--client=${client}"`);
  expect((await home.run(setup)).json.outcome).toBe('unchanged');

  expect((await home.run(['undo', '--yes'])).exit).toBe(0);
  expect(fs.existsSync(relayFolder(hostIn(home)))).toBe(false);
  expect(CLIENTS.filter((client) => fs.existsSync(userFile(home, client)))).toEqual([]);
});

test("the relay answers within the author's own limit, and a higher --wait-limit is reported", async () => {
  const { home, studio } = await homeWithStudio();
  configure(home, 'gemini', { ...httpEntry('gemini', studio), timeout: 4000 });
  await home.run(['setup', 'gemini', ...RELAY]);
  const entry = entryOf(home, 'gemini');
  expect([entry.timeout, flagsOf(entry)]).toEqual([4000, ['--client=gemini']]);
  await studio.hold('build');
  expect((await (await connectEntry(home, entry)).call('build', {}, { timeout: 40_000 })).text).toContain(
    'still working',
  );
  expect((await diagnose(home)).finding('client.call-limit')).toBeUndefined();

  configure(home, 'gemini', withFlags(entry, ['--wait-limit=25']));
  expect((await diagnose(home)).finding('client.call-limit').details.seconds).toBe(4);
});

const noteOf = (entry) => `${copyOf(entry)}.json`;
const setVersion = (home, entry, version) => home.write(noteOf(entry), { ...home.readJson(noteOf(entry)), version });

test.each([
  ['a deleted copy', 'relay.cannot-start', (_, entry) => fs.rmSync(copyOf(entry))],
  ['a copy that was cut off', 'relay.cannot-start', (_, entry) => fs.truncateSync(copyOf(entry), 1000)],
  ['an older copy', 'relay.outdated', (home, entry) => setVersion(home, entry, '0.0.9')],
  [
    'a program that has moved',
    'relay.cannot-start',
    (home, entry) => configure(home, 'cursor', { ...entry, command: home.at('gone', path.basename(entry.command)) }),
  ],
  [
    'a mistyped option',
    'relay.cannot-start',
    (home, entry) => configure(home, 'cursor', withFlags(entry, ['--wait', '9'])),
  ],
  [
    'another profile',
    'relay.other-profile',
    (home, entry) => configure(home, 'cursor', withFlags(entry, [...flagsOf(entry), '--user-data-dir', home.dir])),
  ],
])('%s is reported as %s alone, and --fix mends it', async (_, id, spoil) => {
  const { home, entry } = await withRelay();
  spoil(home, entry);

  const { failures, warnings } = await diagnose(home);
  expect([...failures, ...warnings]).toEqual([id]);

  const fixed = await home.run(['doctor', '--fix', '--yes', '--json']);
  expect([fixed.exit, fixed.json.outcome, entryOf(home)]).toEqual([0, 'changed', entry]);
  expect((await diagnose(home, ['--deep'])).finding('relay.answers')).toMatchObject({ status: 'ok' });
});

test("a newer copy, and the author's flags, outlast a plain setup and a move of the port", async () => {
  const { home, studio, entry } = await withRelay();
  const own = withFlags(entry, ['--max-tools', '30']);
  configure(home, 'cursor', own);
  setVersion(home, entry, '0.10.0');
  await studio.quit();

  expect((await home.run(['setup', 'cursor', '--json'])).json.outcome).toBe('unchanged');
  const moved = await home.run(['port', '--set', `${await freePort()}`, '--yes', '--json']);
  expect([moved.json.changes.flatMap(({ client }) => client ?? []), entryOf(home)]).toEqual([[], own]);
  await home.run(['setup', 'cursor', ...RELAY]);
  expect(home.readJson(noteOf(entry)).version).toBe('0.10.0');
});

test('a relay under another name is ours, and a neighbour with a relay command of its own is not', async () => {
  const { home, entry } = await withRelay();
  const neighbours = {
    docs: { command: 'narraleaf-docs', args: ['relay'] },
    mail: { command: 'node', args: ['/srv/bin/run.js', 'relay'] },
  };
  configure(home, 'cursor', undefined, { ...neighbours, novel: entry });
  expect((await diagnose(home)).finding('client.ok').details).toMatchObject({ transport: 'relay', name: 'novel' });

  await home.run(['setup', 'cursor', '--remove']);
  expect(home.readJson(userFile(home, 'cursor')).mcpServers).toEqual(neighbours);
});

test('--deep starts only the copy in our own folder, and says when that gives no answer', async () => {
  const { home, entry } = await withRelay();
  const script = home.write(
    'elsewhere/narraleaf.cjs',
    `require('fs').writeFileSync(${JSON.stringify(home.at('ran'))}, '')`,
  );
  configure(home, 'cursor', { command: process.execPath, args: [script, 'relay'] });
  expect((await diagnose(home, ['--deep'])).finding('client.deep-skipped').details.reason).toBe('runs-command');
  expect(fs.existsSync(home.at('ran'))).toBe(false);

  configure(home, 'cursor', entry);
  fs.writeFileSync(copyOf(entry), Buffer.alloc(fs.statSync(copyOf(entry)).size, ' '));
  expect((await diagnose(home, ['--deep'])).failures).toEqual(['relay.no-answer']);
  await home.run(['doctor', '--fix', '--client', 'cursor', '--yes', ...RELAY]);
  expect((await diagnose(home, ['--deep'])).failures).toEqual([]);
});

test('--fix moves to the relay only the clients that it cures', async () => {
  const { home, studio } = await homeWithStudio({ log: false });
  const bridge = bridgeEntry('claude-desktop', installStudio(home));
  configure(home, 'claude-desktop', bridge);
  configure(home, 'claude-code', { ...httpEntry('claude-code', studio), timeout: 1_260_000 });
  const overHttp = entryOf(home, 'claude-code');
  expect((await diagnose(home)).finding('client.call-limit').remedy).toContain('doctor --fix, then');

  expect((await home.run(['doctor', '--fix', ...RELAY])).json).toMatchObject({
    outcome: 'needs-consent',
    next: { command: expect.stringContaining('--transport relay') },
  });
  expect(fs.existsSync(relayFolder(hostIn(home)))).toBe(false);
  expect((await home.run(['doctor', '--fix', '--yes'])).exit).toBe(0);

  expect(entryOf(home, 'claude-code')).toEqual(overHttp);
  expect((await (await connectEntry(home, entryOf(home, 'claude-desktop'))).call('lint')).text).toBe('lint is done.');
  await home.run(['setup', 'claude-desktop', '--transport', 'stdio']);
  expect(entryOf(home, 'claude-desktop')).toEqual(bridge);
});

test('behind a proxy, --fix --transport relay leaves nothing to do', async () => {
  const { home, studio } = await homeWithStudio();
  configure(home, 'claude-code', httpEntry('claude-code', studio));
  const env = { HTTP_PROXY: `http://127.0.0.1:${await freePort()}` };
  expect((await diagnose(home, [], { env })).failures).toEqual(['network.proxy']);

  const { exit, json } = await home.run(['doctor', '--fix', '--yes', ...RELAY], { env });

  expect([exit, json.outcome, entryOf(home, 'claude-code').args]).toEqual([
    0,
    'changed',
    expect.arrayContaining(['relay']),
  ]);
});

test.skipIf(process.platform !== 'linux')('a profile that only a variable leads to is named in the entry', async () => {
  const home = makeHome();
  const env = { XDG_CONFIG_HOME: home.folder('settings') };
  await startStudio(home, { profileDir: home.at('settings/NarraLeaf Studio') });
  await home.run(['setup', 'cursor', ...RELAY], { env });

  expect((await (await connectEntry(home, entryOf(home))).call('lint')).text).toBe('lint is done.');
  expect(await diagnose(home, [], { env })).toMatchObject({ failures: [], warnings: [] });
});

test('--print gives an entry whose copy is in place, and writes no config', async () => {
  const home = makeHome();
  writeProfile(home);
  const { stdout } = await home.run(['setup', 'cursor', '--transport', 'relay', '--print']);

  expect(fs.existsSync(copyOf(JSON.parse(stdout).mcpServers.narraleaf))).toBe(true);
  expect(fs.existsSync(userFile(home, 'cursor'))).toBe(false);
});

test.skipIf(onWindows || CLI.length === 1)(
  'the entry names the link to Node.js that is on PATH, which outlives an update',
  async () => {
    const home = makeHome();
    writeProfile(home);
    fs.symlinkSync(process.execPath, path.join(home.bin, 'node'));
    await home.run(['setup', 'cursor', ...RELAY]);
    expect(entryOf(home).command).toBe(path.join(home.bin, 'node'));
  },
);

test.each([
  ['--wait-limit=3601'],
  ['--max-tools=5', '--plain-names'],
  ['--max-tools', '4'],
  ['--wait-limit', '1.5'],
  ['extra'],
  ['--client', 'trae'],
  ['--client'],
  ['--lang=ja', '--wait-limit', '0'],
])('doctor and the relay agree on whether %s %s are valid flags', async (...flags) => {
  expect((await makeHome().run(['relay', ...flags])).exit).toBe(parseRelayFlags(flags) ? 0 : 2);
});

test("with Studio closed, the copy lists Studio's tools and instructions as an earlier relay saw them", async () => {
  const { home, studio, entry } = await withRelay();
  const first = await connectEntry(home, entry);
  const [tools, instructions] = [(await first.client.listTools()).tools, first.client.getInstructions()];
  await first.client.close();
  await studio.quit();

  const { client, call } = await connectEntry(home, entry);

  expect((await client.listTools()).tools).toEqual(tools);
  expect(tools.map(({ name }) => name)).not.toContain('studio_write');
  expect(client.getInstructions()).toContain(instructions);
  expect((await call('build')).text).toMatch(/is not running.*Nothing was sent/);
  expect(home.read(path.join(relayFolder(hostIn(home)), 'narraleaf.tools.json'))).not.toContain(studio.token);
});

test.each([[[]], [['--wait-limit=595']], [['--wait-limit=0', '--max-tools=30', '--plain-names']]])(
  'an entry with the flags %j, as version 0.2.0 wrote them, works and is left as it is',
  async (flags) => {
    const { home, entry } = await withRelay();
    const released = withFlags(entry, flags);
    configure(home, 'cursor', released);

    expect((await (await connectEntry(home, released)).call('lint')).text).toBe('lint is done.');
    expect(await diagnose(home)).toMatchObject({ failures: [], warnings: [] });
    expect((await home.run(['setup', 'cursor', '--json'])).json.outcome).toBe('unchanged');
  },
);

test('--deep leaves no session open in Studio after it has called through the relay', async () => {
  const { home, studio } = await withRelay();

  expect((await diagnose(home, ['--deep'])).finding('relay.answers').status).toBe('ok');

  expect(await studio.sessions()).toEqual([]);
});
