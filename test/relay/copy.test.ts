import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import pjson from '../../package.json' with { type: 'json' };
import { relayFolder } from '../../src/platform/relay-copy.ts';
import { hostIn } from '../support/changes.ts';
import { configure, diagnose, homeWithStudio, httpEntry, userFile } from '../support/clients.ts';
import { CLI, makeHome } from '../support/home.ts';
import { writeProfile } from '../support/studio.ts';
import { connectEntry } from './support.ts';

const SETUP = ['setup', 'cursor', '--transport', 'relay'];
const isPackage = CLI.length > 1;

const entryOf = (home, client = 'cursor') => home.readJson(userFile(home, client)).mcpServers.narraleaf;
const inRelay = (home, name = '') => path.join(relayFolder(hostIn(home)), name);
const copyOf = ({ command, args }) => (args[0] === 'relay' ? command : args[0]);
const contentsOf = (home) =>
  Object.fromEntries(fs.readdirSync(inRelay(home)).map((name) => [name, fs.statSync(inRelay(home, name)).size]));

async function withRelay() {
  const { home, studio } = await homeWithStudio();
  expect((await home.run(SETUP)).exit).toBe(0);
  return { home, studio, entry: entryOf(home) };
}

/**
 * Makes the installed relay look as if version 0.2.0 had installed it: one program file, plus a .json file that records
 * its version and size.
 */
function makeReleased(home, file) {
  if (isPackage) {
    fs.writeFileSync(file, `${home.read(inRelay(home, 'narraleaf-bundle.cjs'))}\nmodule.exports.main();\n`);
    for (const name of ['narraleaf-bundle.cjs', 'narraleaf.cache']) fs.rmSync(inRelay(home, name), { force: true });
  } else fs.appendFileSync(file, '\0');
  home.write(`${file}.json`, { version: '0.2.0', size: fs.statSync(file).size });
}

test("the trial leaves no file, and no visit in Studio's log", async () => {
  const { home, studio } = await homeWithStudio();
  const log = path.join(home.profileDir, 'logs', 'main.log');
  const before = home.read(log);

  expect((await home.run([...SETUP, '--print'])).exit).toBe(0);

  expect(fs.readdirSync(inRelay(home)).filter((name) => /trial|tools/.test(name))).toEqual([]);
  expect(await studio.sessions()).toEqual([]);
  // Expect one connection in Studio's log, made by `setup` itself. `setup` also test-starts the relay (the trial),
  // which must not connect to Studio.
  expect(
    home
      .read(log)
      .slice(before.length)
      .match(/ connected /g) ?? [],
  ).toHaveLength(1);
});

test.each([[[]], [['--print']]])('with %j, no entry names a copy that cannot be written', async (flags) => {
  const home = makeHome();
  writeProfile(home);
  home.write(relayFolder(hostIn(home)), '');

  const { exit, stdout, stderr } = await home.run([...SETUP, ...flags]);

  expect(exit).toBe(1);
  expect(stdout + stderr).toContain('The relay could not be copied to');
  expect(stdout).not.toContain('mcpServers');
  expect(fs.existsSync(userFile(home, 'cursor'))).toBe(false);
});

test('a copy that cannot be written is the only reason given, however many apps were named', async () => {
  const home = makeHome();
  writeProfile(home);
  home.write(relayFolder(hostIn(home)), '');

  const { exit, json } = await home.run(['setup', 'cursor', 'codex', '--transport', 'relay', '--json']);

  expect([exit, json.errors]).toEqual([1, undefined]);
  expect(json.next.step).toContain('The relay could not be copied to');
});

/**
 * Copies the CLI and makes the copy's `relay` command exit at once, as when security software stops it. Returns a
 * function that runs the copy.
 */
function downloadWithDeadRelay(home) {
  fs.cpSync(path.join(CLI[1], '../../bin'), home.at('download/bin'), { recursive: true });
  const bundle = fs.readFileSync(path.join(CLI[1], '../../dist/narraleaf.cjs'), 'latin1');
  home.write('download/dist/narraleaf.cjs', `if (process.argv[2] === 'relay') process.exit(9);${bundle}`);
  const options = { cwd: home.dir, env: home.env, extendEnv: false, reject: false };
  return (args) => execa(CLI[0], [home.at('download/bin/run.js'), ...args], options);
}

test.skipIf(!isPackage)('no entry names a copy that starts and does not answer, and nothing of it stays', async () => {
  const home = makeHome();
  writeProfile(home);
  const run = downloadWithDeadRelay(home);
  const before = home.snapshot();

  const { exitCode, stdout } = await run(SETUP);

  expect([exitCode, stdout]).toEqual([1, expect.stringContaining('but did not answer')]);
  expect(home.snapshot()).toEqual(before);
  expect(fs.existsSync(inRelay(home))).toBe(false);
});

test.skipIf(!isPackage).each([[['setup', 'codex']], [['doctor', '--fix', '--yes']]])(
  'with a copy that does not answer, %j writes a working HTTP entry instead',
  async (command) => {
    const { home, studio } = await homeWithStudio();
    configure(home, 'codex', httpEntry('codex', { ...studio, token: 'o'.repeat(43) }));

    const { exitCode, stdout, stderr } = await downloadWithDeadRelay(home)(command);

    expect([exitCode, stdout + stderr]).toEqual([0, expect.stringContaining('but did not answer')]);
    const { finding, json } = await diagnose(home);
    expect([finding('client.ok').details.transport, json.next.who]).toEqual(['http', 'author']);
    expect(fs.readdirSync(inRelay(home))).toEqual(['narraleaf.trial-failed']);
  },
);

test.each([[['setup', 'cursor']], [['doctor', '--fix', '--yes']]])(
  '%j renews the copy of version 0.2.0 under a running relay, and undo puts it back',
  async (command) => {
    const { home, entry: current } = await withRelay();
    const entry = { ...current, args: current.args.filter((arg) => !arg.startsWith('--client')) };
    configure(home, 'cursor', entry);
    const renewed = contentsOf(home);
    makeReleased(home, copyOf(entry));
    const released = contentsOf(home);
    const running = await connectEntry(home, entry);
    expect((await diagnose(home)).warnings).toContain('relay.outdated');

    expect((await home.run(command)).exit).toBe(0);

    expect([copyOf(entryOf(home)), home.readJson(`${copyOf(entry)}.json`).version]).toEqual([
      copyOf(entry),
      pjson.version,
    ]);
    expect(contentsOf(home)).toMatchObject(renewed);
    expect((await running.call('lint')).text).toBe('lint is done.');
    expect((await running.call('studio_doctor')).text).not.toContain('relay.');
    await running.client.close();

    expect((await home.run(['undo', '--yes'])).exit).toBe(0);
    fs.rmSync(inRelay(home, 'narraleaf.tools.json'), { force: true });
    expect(contentsOf(home)).toEqual(released);
  },
);

test('undo keeps a renewed copy while an entry has a flag that the older copy refuses', async () => {
  const { home, entry } = await withRelay();
  makeReleased(home, copyOf(entry));
  await home.run(['setup', 'claude-desktop']);

  const { exit, stdout } = await home.run(['undo', '--yes']);

  expect([exit, stdout]).toEqual([0, expect.stringContaining('stays, because it is still named in')]);
  expect(home.readJson(`${copyOf(entry)}.json`).version).toBe(pjson.version);
});

test("the plan and its outcome show the copy's files as one folder", async () => {
  const home = makeHome();
  writeProfile(home);
  const [setup, undo] = [await home.run(SETUP), await home.run(['undo', '--yes'])].map(({ stdout }) => stdout);

  expect(setup.match(/Put the relay here|Changed .*relay$/gm)).toHaveLength(2);
  expect(undo.match(/Delete the relay|Changed .*relay$/gm)).toHaveLength(2);
  expect(setup + undo).not.toMatch(/narraleaf\.(?:cache|\w*\.?json)/);
});

test.each([
  ['undo', ['undo', '--yes']],
  ['uninstall', ['uninstall', '--yes']],
])('%s leaves nothing that lay beside the copy', async (_, command) => {
  const { home, entry } = await withRelay();
  const { client } = await connectEntry(home, entry);
  await client.listTools();
  await client.close();
  expect(fs.existsSync(inRelay(home, 'narraleaf.tools.json'))).toBe(true);
  home.write(inRelay(home, 'narraleaf.tools.json.77.tmp'), '{');
  home.write(inRelay(home, 'narraleaf.exe.1700000000000.old'), 'MZ');
  home.write(inRelay(home, '.narraleaf-trial-77/narraleaf.cjs'), '');
  fs.utimesSync(inRelay(home, '.narraleaf-trial-77'), 0, 0);

  expect((await home.run(command)).exit).toBe(0);

  expect(fs.existsSync(inRelay(home))).toBe(false);
});

test.skipIf(!isPackage).each([
  ['missing', (file) => fs.rmSync(file)],
  ['cut off', (file) => fs.truncateSync(file, 1000)],
])('a bundle that is %s is reported, --fix mends it, and undo does not break it again', async (_, spoil) => {
  const { home, entry } = await withRelay();
  spoil(inRelay(home, 'narraleaf-bundle.cjs'));
  expect((await diagnose(home)).finding('relay.cannot-start').details.problem).toBe('damaged');

  expect((await home.run(['doctor', '--fix', '--yes'])).exit).toBe(0);
  expect((await home.run(['undo', '--yes'])).exit).toBe(0);

  expect((await (await connectEntry(home, entry)).call('lint')).text).toBe('lint is done.');
});

test.skipIf(!isPackage)('the launcher gives V8 the code cache only while it suits the bundle and Node.js', async () => {
  const home = makeHome();
  writeProfile(home);
  await home.run(SETUP);
  const spy = home.write(
    'spy.cjs',
    `const vm = require('node:vm');
    if (process.env.VERSION) Object.defineProperty(process, 'version', { value: process.env.VERSION });
    vm.Script = class extends vm.Script {
      constructor(...args) { super(...args); console.error(String(this.cachedDataRejected)); }
    };`,
  );
  const cacheUse = async (env = {}) => {
    const args = ['--require', spy, inRelay(home, 'narraleaf.cjs'), '--version'];
    const { stdout, stderr } = await execa(CLI[0], args, { env: { ...home.env, ...env }, extendEnv: false });
    expect(stdout).toContain(`narraleaf-doctor/${pjson.version}`);
    return { false: 'used', true: 'rejected', undefined: 'not offered' }[stderr];
  };
  const [cache, bundle] = ['narraleaf.cache', 'narraleaf-bundle.cjs'].map((name) => inRelay(home, name));
  const [cacheBytes, source] = [fs.readFileSync(cache), fs.readFileSync(bundle, 'latin1')];

  expect(await cacheUse()).toBe('used');
  expect(await cacheUse({ VERSION: 'v99.0.0' })).toBe('not offered');
  fs.writeFileSync(bundle, source.replace('Studio', 'Studi0'));
  expect(await cacheUse()).toBe('not offered');
  fs.writeFileSync(bundle, source);
  fs.writeFileSync(cache, cacheBytes.fill(0, 4096));
  expect(await cacheUse()).toBe('not offered');
  fs.rmSync(cache);
  expect(await cacheUse()).toBe('not offered');
});

test('the copy can run setup itself, and changes none of its own files', async () => {
  const { home, entry } = await withRelay();
  const lead = entry.args.slice(0, entry.args.indexOf('relay'));

  const { stdout } = await execa(entry.command, [...lead, ...SETUP, '--json'], {
    env: home.env,
    extendEnv: false,
    cwd: home.dir,
  });

  expect(JSON.parse(stdout).outcome).toBe('unchanged');
});
