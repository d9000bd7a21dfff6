import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { makeHome } from '../../support/home.ts';
import { holdPort, runInNamespace, sparePort } from '../../support/system/network.ts';
import { writeTool } from '../../support/programs.ts';
import { startStudio, writeProfile } from '../../support/studio.ts';
import { JAPANESE } from '../../support/system/windows-output.ts';

const NODE = path.basename(process.execPath);

/** Fakes WSL with mirrored networking. There the CLI runs netsh.exe as on Windows, so Linux can test that code. */
function mirroredWsl(home, netsh) {
  writeTool(home.bin, 'wslinfo', { '--networking-mode': 'mirrored\n' });
  writeTool(home.bin, 'netsh.exe', netsh);
  return { WSL_DISTRO_NAME: 'Ubuntu' };
}

describe('port', () => {
  test('finds Studio on its own port, and changes nothing', async () => {
    const home = makeHome();
    const { port } = await startStudio(home);
    const before = home.snapshot();

    const { exit, json } = await home.run(['port', '--json']);
    expect(json).toMatchObject({ schemaVersion: 1, port, studioPort: port, state: 'studio', answering: true });
    expect(exit).toBe(0);
    expect(home.snapshot()).toEqual(before);
  });

  test("names a program that holds Studio's port and never answers, and sends it no token", async () => {
    const home = makeHome();
    const { port, received } = await holdPort();
    const { token } = writeProfile(home, { port });

    const { exit, stdout } = await home.run(['port']);
    expect(stdout).toContain(`Port ${port} is in use by ${NODE} (PID ${process.pid})`);
    expect(stdout).toContain('port --set auto');
    expect(exit).toBe(1);
    expect(received()).toContain('POST /mcp');
    expect(received()).not.toContain(token);
  });

  test.for([
    ['en', (port) => `Port ${port} is free`],
    ['ja', (port) => `ポート ${port} は空いています`],
    ['zh', (port) => `端口 ${port} 空闲`],
  ])('says in %s that a port is free, and how to move there', async ([language, sentence]) => {
    const home = makeHome();
    writeProfile(home);
    const port = await sparePort();

    const { exit, stdout } = await home.run(['port', String(port), '--lang', language]);
    expect(stdout).toContain(sentence(port));
    expect(stdout).toMatch(process.platform === 'win32' ? /port --(set|free)/ : `port --set ${port}`);
    expect(exit).toBe(0);
  });

  test.for([
    ['missing', undefined],
    ['unreadable', '{"port": '],
  ])("checks Studio's default port when the settings are %s, and says so", ([settings, content], { skip }) => {
    const home = makeHome();
    if (content) home.write(path.join(home.profileDir, 'agent-mcp.json'), content);
    const { json } = runInNamespace(skip, home, ['port', '--json']);
    expect(json).toMatchObject({ port: 47_219, state: 'free', settings });
  });

  test('takes full-width digits, and warns of a port that fetch refuses', ({ skip }) => {
    const { exit, json } = runInNamespace(skip, makeHome(), ['port', '６０００', '--json']);
    expect(json).toMatchObject({ port: 6000, state: 'free', risk: { reason: 'fetch-refuses' } });
    expect(exit).toBe(0);
  });

  test('does not bind the port of a Studio that is starting', async () => {
    const home = makeHome();
    writeProfile(home);
    home.write(path.join(home.profileDir, 'session.running'), new Date().toISOString());
    expect(await home.run(['port', '--json'])).toMatchObject({
      exit: 3,
      json: { state: 'unknown', reason: 'starting' },
    });
  });

  test.for([
    ['0.0.0.0', 'in-use'],
    ['::', 'in-use'],
    ['::1', 'free'],
    ['127.0.0.2', 'free'],
  ])('with a holder on %s the port is %s', ([host, state], { skip }) => {
    const holders = [{ host, port: 4100 }];
    const { json, holderPid } = runInNamespace(skip, makeHome(), ['port', '4100', '--json'], { holders });
    expect([json.state, json.pid]).toEqual([state, state === 'free' ? undefined : holderPid]);
  });

  test.for([
    [['1023'], '1024 to 65535'],
    [['65536'], '1024 to 65535'],
    [['2e4'], '1024 to 65535'],
    [[''], '1024 to 65535'],
    [['--set', '80'], '"auto"'],
    [['--set', '4100.5'], '"auto"'],
    [['--set', ''], '"auto"'],
    [['4100', '--free'], '--free'],
    [['4100', '--set', 'auto'], '--set'],
    [['--free', '--set', 'auto'], 'cannot be used together'],
    [['--yes'], '--set'],
    [['--set', 'auto', '--wait', 'long'], 'whole number'],
  ])('%j is wrong usage', async ([args, words]) => {
    const { exit, stdout, stderr } = await makeHome().run(['port', args].flat());
    expect(stderr).toContain(words);
    expect([exit, stdout]).toEqual([2, '']);
  });
});

describe('a port that the kernel refuses', () => {
  test('is reserved, with no range to name', ({ skip }) => {
    const { exit, json } = runInNamespace(skip, makeHome(), ['port', '39999', '--json'], { denyBelow: 40_000 });
    expect([exit, json.state, json.range, json.adminCommands]).toEqual([1, 'reserved', undefined, []]);
  });

  test('gets its range from a Japanese netsh, while a starred port stays free', ({ skip }) => {
    const home = makeHome();
    const excludedportrange = JAPANESE.excluded([33_410, 33_509], [50_000, 50_059, '*']);
    const options = { denyBelow: 40_000, env: mirroredWsl(home, { excludedportrange }) };

    const reserved = runInNamespace(skip, home, ['port', '33450', '--json'], options).json;
    expect(reserved).toMatchObject({ state: 'reserved', range: { start: 33_410, end: 33_509 } });
    expect(runInNamespace(skip, home, ['port', '50010', '--json'], options).json.state).toBe('free');
  });

  test('is port.reserved for the doctor, and its only failure', ({ skip }) => {
    const home = makeHome();
    const { token } = writeProfile(home, { port: 39_999 });
    const entry = { url: 'http://127.0.0.1:39999/mcp', headers: { Authorization: `Bearer ${token}` } };
    home.write('.cursor/mcp.json', { mcpServers: { narraleaf: entry } });

    const { exit, json } = runInNamespace(skip, home, ['doctor', '--json'], { denyBelow: 40_000 });
    const failures = json.findings.filter(({ status }) => status === 'fail');
    expect(failures).toMatchObject([{ id: 'port.reserved', details: { port: 39_999 }, fixable: true }]);
    expect(exit).toBe(1);
  });
});

describe('port --free', () => {
  test.for([
    ['on an idle machine', {}, 27_219],
    ['past a wildcard holder', { holders: [{ host: '0.0.0.0', port: 27_219 }] }, 27_319],
    ['past ports that the kernel refuses', { denyBelow: 40_000 }, 40_019],
    ['past a dynamic range that starts at 1024', { dynamic: [1024, 60_999] }, 61_019],
  ])('prints the number alone, and the same each time, %s', ([, network, port], { skip }) => {
    const home = makeHome();
    const run = () => runInNamespace(skip, home, ['port', '--free'], network);
    const expected = { exit: 0, stdout: `${Number(port)}\n`, stderr: '' };
    expect([run(), run()]).toMatchObject([expected, expected]);
  });

  test('says on stderr when it cannot avoid the dynamic range', ({ skip }) => {
    const run = (...args) => runInNamespace(skip, makeHome(), ['port', '--free', ...args], { dynamic: [1024, 65_535] });
    expect(run()).toMatchObject({ exit: 0, stdout: '27219\n', stderr: expect.stringContaining('1024-65535') });
    expect(run('--json').json).toEqual({ schemaVersion: 1, port: 27_219, dynamicRange: { start: 1024, end: 65_535 } });
  });

  test("under WSL avoids Windows' ranges too", ({ skip }) => {
    const home = makeHome();
    const netsh = {
      dynamicport: JAPANESE.dynamic(1024, 29_000),
      excludedportrange: JAPANESE.excluded([30_100, 30_199]),
    };
    expect(runInNamespace(skip, home, ['port', '--free'], { env: mirroredWsl(home, netsh) }).stdout).toBe('30219\n');
  });
});

test('port --set auto moves Studio from a refused port to the one that --free gives', ({ skip }) => {
  const home = makeHome();
  const { file } = writeProfile(home, { port: 39_999 });
  const { exit, json } = runInNamespace(skip, home, ['port', '--set', 'ＡＵＴＯ', '--yes', '--json'], {
    denyBelow: 40_000,
  });
  expect([exit, json.outcome, home.readJson(file).port]).toEqual([0, 'changed', 40_019]);
});

describe("where the computer's ports cannot be seen", () => {
  const places = [
    ['wsl', { env: { WSL_DISTRO_NAME: 'Ubuntu' } }],
    ['container', { env: { REMOTE_CONTAINERS: 'true' } }],
    ['sandbox', { env: { CODEX_SANDBOX_NETWORK_DISABLED: '1' } }],
    ['sandbox', { loopback: false }],
  ];

  function run(skip, args, options) {
    const home = makeHome();
    writeTool(home.bin, 'wslinfo', { '--networking-mode': 'nat\n' });
    writeProfile(home);
    const before = home.snapshot();
    const result = runInNamespace(skip, home, [...args, '--json'], options);
    expect(home.snapshot()).toEqual(before);
    return result;
  }

  test.for(places)('port says %s for %j, and not that the port is free', ([reason, options], { skip }) => {
    expect(run(skip, ['port'], options)).toMatchObject({ exit: 3, json: { state: 'unknown', reason } });
  });

  test.for(places)('doctor says %s for %j, and not that Studio is down', ([reason, options], { skip }) => {
    const { exit, json } = run(skip, ['doctor'], options);
    const aboutStudio = json.findings.filter(({ id }) => /^(studio|port|network)\./.test(id));
    expect(aboutStudio).toMatchObject([{ id: 'network.unreachable', status: 'skipped', details: { reason } }]);
    expect([exit, json.status]).toEqual([3, 'inconclusive']);
  });

  test.for(places)('--free gives no number, or says where it looked: %s, %j', ([reason, options], { skip }) => {
    expect(run(skip, ['port', '--free'], options)).toMatchObject(
      reason === 'sandbox'
        ? { exit: 3, json: { error: { code: 'network-unreachable' } } }
        : { exit: 0, json: { port: 27_219, checkedIn: reason } },
    );
  });

  test('a Studio that does answer is believed', async () => {
    const home = makeHome();
    await startStudio(home);
    expect((await home.run(['port', '--json'], { env: { CODESPACES: 'true' } })).json.state).toBe('studio');
  });
});
