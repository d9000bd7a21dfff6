import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { connectClients, entryOn, portsIn, userFiles } from '../../support/changes.ts';
import { ACCOUNT, makeHome } from '../../support/home.ts';
import { runInNamespace } from '../../support/system/network.ts';
import { writeProgram } from '../../support/programs.ts';
import { KEYS, runInTerminal } from '../../support/pty.ts';
import { freePort, startListener, startStudio, writeProfile } from '../../support/studio.ts';

const allOn = (port) => [port, port, port, port];
const move = (home, port, ...flags) => home.run(['port', '--set', String(port), ...flags]);
const undo = (home) => home.run(['undo', '--yes', '--json']);

async function scene({ running = false, ...settings } = {}) {
  const home = makeHome();
  const studio = running
    ? await startStudio(home, { log: false, ...settings })
    : writeProfile(home, { port: await freePort(), ...settings });
  connectClients(home, studio);
  const file = path.join(home.profileDir, 'agent-mcp.json');
  return { home, studio, file, from: studio.port, to: await freePort() };
}

describe('with Studio quit', () => {
  test.each([
    (url) => ['--registry=https://mirror.example/', 'mcp-remote', url, '--header', 'Referer: https://a.example/'],
    (url) => [
      '--registry',
      'https://mirror.example/',
      'mcp-remote',
      '--header',
      'X:https://a.example',
      '--allow-http',
      url,
    ],
  ])('of mcp-remote’s arguments, only Studio’s address moves (%#)', async (argsFor) => {
    const { home, studio, to } = await scene();
    const config = (url) => ({ mcpServers: { narraleaf: { command: 'npx', args: argsFor(url) } } });
    home.write('.gemini/settings.json', config(studio.url));
    await move(home, to, '--yes');
    expect(home.readJson('.gemini/settings.json')).toEqual(config(`http://127.0.0.1:${to}/mcp`));
  });

  test('only the port and the url change, in Studio and each HTTP client, and undo restores every byte', async () => {
    const { home, studio, file, from, to } = await scene();
    home.write('.gemini/settings.json', {
      mcpServers: { narraleaf: { command: '/opt/narraleaf-studio', args: ['--mcp-stdio'] } },
    });
    const before = userFiles(home);

    const { exit, json, stdout } = await move(home, to, '--yes', '--json');

    expect([exit, json.outcome, json.restart]).toEqual([0, 'changed', ['claude-code', 'codex', 'cursor']]);
    const moved = Object.entries(before).map(([name, content]) => [
      name,
      (home.at(name) === file ? content.replace(`"${studio.url}"`, 'null') : content).replace(String(from), to),
    ]);
    expect(userFiles(home)).toEqual(Object.fromEntries(moved));
    expect(stdout).not.toMatch(new RegExp(`${studio.token}|${ACCOUNT}`));
    expect((await move(home, to, '--json')).json.outcome).toBe('unchanged');
    expect((await undo(home)).exit).toBe(0);
    expect(userFiles(home)).toEqual(before);
  });

  test.for([
    { flags: [], exit: 1 },
    { flags: ['--dry-run', '--yes'], exit: 0 },
  ])('$flags shows the plan and changes nothing', async ({ flags, exit }) => {
    const { home, to } = await scene();
    const before = home.snapshot();
    expect(await move(home, to, ...flags)).toMatchObject({ exit, stdout: expect.stringContaining(`+ port: ${to}`) });
    expect(home.snapshot()).toEqual(before);
  });

  test('a port that is busy, or that clients would not dial, is refused', async () => {
    const { home } = await scene();
    const before = home.snapshot();
    const { port } = await startListener('mcp-server');
    expect(await move(home, port, '--yes', '--json')).toMatchObject({
      exit: 1,
      json: { error: { code: 'port-in-use' } },
    });
    expect(await move(home, 6000, '--yes', '--json')).toMatchObject({
      exit: 1,
      json: { error: { code: 'port-unusable' } },
    });
    expect(home.snapshot()).toEqual(before);
  });

  test('a reserved port is refused, and auto finds one that is not', async ({ skip }) => {
    const { home, to } = await scene();
    const set = (port) =>
      runInNamespace(skip, home, ['port', '--set', String(port), '--yes', '--json'], { denyBelow: 30_000 });
    expect(set(to).json.error.code).toBe('port-reserved');
    expect(set('auto').json.outcome).toBe('changed');
    expect(portsIn(home)[0]).toBeGreaterThanOrEqual(30_000);
    expect(new Set(portsIn(home)).size).toBe(1);
  });

  test('without readable settings nothing is written', async () => {
    const { home, file, to } = await scene();
    home.write(file, '{"port": ');
    const before = home.snapshot();
    expect((await move(home, to, '--yes', '--json')).json.error.code).toBe('config-unreadable');
    expect(home.snapshot()).toEqual(before);
    fs.rmSync(file);
    expect((await move(home, to, '--yes', '--json')).json.error.code).toBe('no-settings');
    expect(fs.existsSync(file)).toBe(false);
  });

  test('one read-only client keeps everything where it is, on the way there and on the way back', async () => {
    const { home, from, to } = await scene();
    const protect = (mode) => fs.chmodSync(home.at('.cursor/mcp.json'), mode);
    protect(0o444);
    expect([(await move(home, to, '--yes')).exit, portsIn(home)]).toEqual([1, allOn(from)]);
    protect(0o644);
    await move(home, to, '--yes');
    protect(0o444);
    expect([(await undo(home)).exit, portsIn(home)]).toEqual([1, allOn(to)]);
  });

  test('a Studio that is opened while the plan is on screen is left alone, and so are the clients', async () => {
    const { home, from, to } = await scene();
    const terminal = runInTerminal(home, ['port', '--set', String(to)]);
    await terminal.waitFor('Make these changes?');
    await startStudio(home);
    terminal.send(KEYS.enter);
    expect([await terminal.exit, portsIn(home)]).toEqual([1, allOn(from)]);
    expect(terminal.text()).toContain('Studio may be running');
  });

  test("undo does not point the bridge at another program's port", async () => {
    const { home, studio, file, from, to } = await scene();
    const stranger = await startListener('mcp-server', { port: from });
    await move(home, to, '--yes');
    await undo(home);
    expect([portsIn(home), home.readJson(file).url]).toEqual([allOn(from), null]);
    expect(stranger.received()).not.toContain(studio.token);
  });

  test('undo keeps what Studio and the author changed since, and brings later entries back too', async () => {
    const { home, file, from, to } = await scene();
    await move(home, to, '--yes');
    const studio = await startStudio(home);
    await studio.setWrites(false);
    await studio.quit();
    const entry = (port) => ({ ...entryOn(port, studio.token), timeout: 9000 });
    for (const config of ['.claude.json', '.gemini/settings.json'])
      home.write(config, { mcpServers: { narraleaf: entry(to) } });

    expect([(await undo(home)).exit, portsIn(home)]).toEqual([0, allOn(from)]);
    expect(home.readJson(file)).toMatchObject({ allowWrites: false, url: null });
    for (const config of ['.claude.json', '.gemini/settings.json'])
      expect(home.readJson(config).mcpServers.narraleaf).toEqual(entry(from));
    expect((await undo(home)).json.outcome).toBe('unchanged');
  });

  test('undo changes nothing once Studio runs on the new port, until the author has moved it back', async () => {
    const { home, file, from, to } = await scene();
    await move(home, to, '--yes');
    const studio = await startStudio(home);

    expect(await undo(home)).toMatchObject({
      exit: 1,
      json: { outcome: 'needs-author', next: { step: expect.stringContaining(String(from)) } },
    });
    expect(portsIn(home)).toEqual(allOn(to));
    await studio.setPort(from);
    const settings = home.read(file);
    expect([(await undo(home)).exit, portsIn(home), home.read(file)]).toEqual([0, allOn(from), settings]);
  });
});

describe('with Studio running', () => {
  test('without a terminal it gives the steps, and the follow-up command moves the clients undoably', async () => {
    const { home, studio, from, to } = await scene({ running: true });
    const before = home.snapshot();

    const { exit, json } = await move(home, to, '--yes', '--json');
    expect([exit, json.outcome, json.next.who]).toEqual([1, 'needs-author', 'author']);
    expect(json.next.step).toContain(`Endpoint port and enter ${to}`);
    expect(json.next.command).toContain(`port --set ${to} --yes`);
    expect(home.snapshot()).toEqual(before);

    await studio.setPort(to);
    expect([(await move(home, to, '--yes')).exit, portsIn(home)]).toEqual([0, allOn(to)]);
    expect([(await undo(home)).exit, portsIn(home)]).toEqual([1, allOn(to)]);
    await studio.quit();
    expect([(await undo(home)).exit, portsIn(home)]).toEqual([0, allOn(from)]);
  });

  test('with access off, where it serves nothing, its file is still not touched', async () => {
    const { home, to } = await scene({ running: true, enabled: false });
    const before = home.snapshot();
    expect((await move(home, to, '--yes', '--json')).json.outcome).toBe('needs-author');
    expect(home.snapshot()).toEqual(before);
  });

  test('--wait changes nothing when the time runs out', async () => {
    const { home, to } = await scene({ running: true });
    const before = home.snapshot();
    const run = await move(home, to, '--yes', '--wait', '1', '--json');
    expect(run).toMatchObject({
      exit: 1,
      json: { outcome: 'needs-author' },
      stderr: expect.stringContaining(`enter ${to}`),
    });
    expect(home.snapshot()).toEqual(before);
  });

  test('--wait copies the port, and moves the clients once Studio serves there', async ({ skip }) => {
    skip(process.platform === 'win32', "the stand-in clipboard is a program on PATH, which Windows' is not");
    const { home, studio, to } = await scene({ running: true });
    const clipboard = path.join(home.root, 'clipboard');
    const copier = `const fs = require('node:fs'); fs.writeFileSync(${JSON.stringify(clipboard)}, fs.readFileSync(0));`;
    writeProgram(home.bin, process.platform === 'darwin' ? 'pbcopy' : 'xclip', copier);

    const moving = home.run(['port', '--set', String(to), '--yes', '--wait', '50'], { env: { DISPLAY: ':99' } });
    await expect.poll(() => home.read(clipboard), { timeout: 40_000 }).toBe(String(to));
    await studio.setPort(to);
    expect([(await moving).exit, portsIn(home)]).toEqual([0, allOn(to)]);
  });

  test('in a terminal the author is walked there, and back again by undo', async () => {
    const { home, studio, from, to } = await scene({ running: true });
    for (const { args, port } of [
      { args: ['port', '--set', String(to)], port: to },
      { args: ['undo'], port: from },
    ]) {
      const terminal = runInTerminal(home, args);
      await terminal.waitFor(/changes( back)?\?/);
      terminal.send(KEYS.enter);
      await terminal.waitFor(`enter ${String(port)}`);
      expect(portsIn(home)).not.toContain(port);
      await studio.setPort(port);
      expect([await terminal.exit, portsIn(home)]).toEqual([0, allOn(port)]);
    }
  });

  test('in a terminal, skipping the step changes nothing', async () => {
    const { home, from, to } = await scene({ running: true });
    const terminal = runInTerminal(home, ['port', '--set', String(to), '--yes']);
    await terminal.waitFor(`enter ${to}`);
    terminal.send(KEYS.enter);
    expect([await terminal.exit, portsIn(home)]).toEqual([1, allOn(from)]);
  });
});

test.for([
  { damage: 'cut off', spoil: (text) => text.slice(0, -4), isNamed: true },
  { damage: 'in UTF-16', spoil: (text) => Buffer.from(`\ufeff${text}`, 'utf16le'), isNamed: true },
  { damage: 'damaged but without our entry', spoil: () => '{"mcpServers": {', isNamed: false },
])('a move says whether a file that is $damage stays on the old port', async ({ spoil, isNamed }) => {
  const { home, studio, from, to } = await scene();
  home.write('.gemini/settings.json', spoil(JSON.stringify({ mcpServers: { narraleaf: { httpUrl: studio.url } } })));
  const { exit, json } = await move(home, to, '--yes', '--json');
  expect(json).toMatchObject({ outcome: 'changed', port: to, previousPort: from });
  expect([exit, /settings\.json/.test(json.next?.step)]).toEqual([isNamed ? 1 : 0, isNamed]);
});

test.each([
  ['en', 'Studio is running, so'],
  ['ja', 'Studio が起動中のため'],
  ['zh', 'Studio 正在运行，因此'],
])('a Studio that answers is said to be running, on the way there and back: %s', async (language, said) => {
  const { home, studio, to } = await scene({ running: true });
  expect((await move(home, 'auto', '--lang', language)).stdout).toContain(said);
  await studio.quit();
  await move(home, to, '--yes');
  await startStudio(home);
  expect((await home.run(['undo', '--yes', '--lang', language])).stdout).toContain(said);
});
