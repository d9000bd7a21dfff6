import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { bridgeEntry, configure, diagnose, httpEntry, OLD_TOKEN } from '../../support/clients.ts';
import { ACCOUNT, makeHome } from '../../support/home.ts';
import { runInNamespace } from '../../support/system/network.ts';
import { writeTool } from '../../support/programs.ts';
import {
  freePort,
  installStudio,
  noProcessList,
  startListener,
  startStudio,
  writeProfile,
} from '../../support/studio.ts';

/** Gives Cursor a correct entry, so that any failure that `doctor` reports is about Studio. */
const connectCursor = (home, studio) => configure(home, 'cursor', httpEntry('cursor', studio));
const connectBridge = (home, ...args) =>
  configure(home, 'claude-desktop', bridgeEntry('claude-desktop', installStudio(home), ['--mcp-stdio', ...args]));

describe('a Studio that works', () => {
  test.for(['A', 'B', 'C', 'D'])('of generation %s gets no failure and no warning', async (generation) => {
    const home = makeHome();
    const studio = await startStudio(home, { generation, version: '1.2.3' });
    connectCursor(home, studio);
    const report = await diagnose(home);
    expect(report).toMatchObject({
      exit: 0,
      failures: [],
      warnings: [],
      json: { status: 'ok', environment: { studio: '1.2.3' } },
    });
    expect(report.finding('studio.listening').details).toEqual({ port: studio.port, tools: 81 });
  });

  test('is the one that clients are compared with, after the oldest generation has left a taken port', async () => {
    const [home, squatter] = [makeHome(), await startListener('mcp-server')];
    const studio = await startStudio(home, { generation: 'A', port: squatter.port });
    connectCursor(home, studio);
    expect((await diagnose(home)).failures).toEqual([]);
    connectCursor(home, { url: `http://127.0.0.1:${squatter.port}/mcp`, token: studio.token });
    expect((await diagnose(home)).failures).toEqual(['client.port-mismatch']);
  });

  test.for(['a free port', 'a taken port'])(
    'is the one that clients are compared with, after its file was edited under it to %s',
    async (kind) => {
      const [home, squatter] = [makeHome(), await startListener('mcp-server')];
      const studio = await startStudio(home);
      connectCursor(home, studio);
      const next = kind === 'a free port' ? await freePort() : squatter.port;
      const file = path.join(home.profileDir, 'agent-mcp.json');
      home.write(file, { ...home.readJson(file), port: next });

      const report = await diagnose(home);
      expect(report).toMatchObject({ exit: 0, failures: [], warnings: ['studio.port-may-move'] });
      expect(report.finding('studio.port-may-move').details).toEqual({ port: studio.port, next, edited: true });
      await home.run(['doctor', '--fix', '--yes']);
      expect(home.readJson('.cursor/mcp.json').mcpServers.narraleaf.url).toBe(studio.url);
      expect(squatter.received()).not.toContain(studio.token);
    },
  );

  test('is found on the profile that --user-data-dir names', async () => {
    const home = makeHome();
    connectCursor(home, await startStudio(home, { profileDir: home.at('開発 profile') }));
    expect(await diagnose(home, ['--user-data-dir', '開発 profile'])).toMatchObject({ exit: 0, failures: [] });
  });
});

describe('the agent has no tools', () => {
  test('because Studio has never been opened', async () => {
    const home = makeHome();
    connectCursor(home, { url: `http://127.0.0.1:${await freePort()}/mcp`, token: OLD_TOKEN });
    const report = await diagnose(home);
    expect(report).toMatchObject({ exit: 1, failures: ['studio.not-found'] });
    expect(report.finding('studio.not-found').details.looked).toBe(
      path.join('~', path.relative(home.dir, home.profileDir)),
    );
  });

  test.for(['novels/garden', 'novels'])('because --user-data-dir names %s, which is no profile', async (folder) => {
    const home = makeHome();
    connectCursor(home, await startStudio(home));
    home.write('novels/garden/garden.nlproj', '');
    const report = await diagnose(home, ['--user-data-dir', folder]);
    expect(report.failures).toEqual(['studio.not-found']);
    expect(report.finding('studio.not-found').details.reason).toBe('other-folder');
    const { stdout } = await home.run(['doctor', '--markdown', '--user-data-dir', folder]);
    expect(stdout).toContain(`is not a Studio profile: ${path.join('~', '<folder>')}`);
    expect(stdout).not.toMatch(/novels|garden/);

    home.write(path.join(folder, 'logs/main.log'), '');
    expect((await diagnose(home, ['--user-data-dir', folder])).failures).toEqual(['studio.access-off']);
  });

  test.for(['quit', 'crash'])('because Studio is closed after a %s', async (ending) => {
    const home = makeHome();
    const studio = await startStudio(home);
    connectCursor(home, studio);
    await studio[ending]();
    expect(await diagnose(home)).toMatchObject({ exit: 1, failures: ['studio.not-running'] });
  });

  test("because access is off, and the remedy names Studio's switch in the author's language", async () => {
    const home = makeHome();
    const studio = await startStudio(home);
    connectCursor(home, studio);
    await studio.setAccess(false);
    expect(await diagnose(home)).toMatchObject({ exit: 1, failures: ['studio.access-off'] });
    const { stdout } = await home.run(['doctor', '--lang', 'ja']);
    expect(stdout).toContain('設定 → エージェント連携 → エージェントの接続を許可');
  });

  test('because access has never been set up', async () => {
    const home = makeHome();
    const profile = writeProfile(home);
    connectCursor(home, profile);
    fs.rmSync(profile.file);
    expect((await diagnose(home)).failures).toEqual(['studio.access-off']);
  });

  test("because another profile's Studio has the port", async () => {
    const [home, other] = [makeHome(), await startStudio(makeHome())];
    connectCursor(home, writeProfile(home, { port: other.port }));
    const report = await diagnose(home);
    expect(report.failures).toEqual(['studio.token-rejected']);
    expect(report.json.findings.filter(({ fixable }) => fixable)).toEqual([]);
  });
});

describe('Studio could not start on its port', () => {
  test('because another program holds it, which is named', async () => {
    const [home, squatter] = [makeHome(), await startListener('web-page')];
    connectCursor(home, await startStudio(home, { port: squatter.port }));
    const report = await diagnose(home);
    expect(report).toMatchObject({ exit: 1, failures: ['port.in-use'] });
    expect(report.json.findings[0].fixable).toBe(true);
    expect(report.finding('port.in-use').details).toEqual({
      port: squatter.port,
      pid: squatter.pid,
      name: path.basename(process.execPath),
    });
  });

  test('because the system denies the bind', ({ skip }) => {
    const home = makeHome();
    connectCursor(home, writeProfile(home, { port: 20_001 }));
    const { exit, json } = runInNamespace(skip, home, ['doctor', '--json'], { denyBelow: 30_000 });
    expect(exit).toBe(1);
    expect(json.findings.filter(({ status }) => status === 'fail')).toMatchObject([
      { id: 'port.reserved', details: { port: 20_001 }, fixable: true },
    ]);
  });

  test.skipIf(noProcessList)('and has not tried again since the port came free', async () => {
    const [home, squatter] = [makeHome(), await startListener('web-page')];
    const studio = await startStudio(home, { port: squatter.port });
    connectCursor(home, studio);
    await squatter.close();
    const report = await diagnose(home);
    expect([report.failures, report.finding('studio.not-serving').details]).toEqual([
      ['studio.not-serving'],
      { port: studio.port },
    ]);

    await studio.setAccess(false);
    await studio.setAccess(true);
    expect((await diagnose(home)).failures).toEqual([]);
  });
});

test('a port that fetch refuses is a warning', ({ skip }) => {
  const home = makeHome();
  connectCursor(home, writeProfile(home, { port: 6000 }));
  const { json } = runInNamespace(skip, home, ['doctor', '--json']);
  expect(json.findings.filter(({ status }) => status === 'warn')).toMatchObject([
    { id: 'port.at-risk', details: { port: 6000, reason: 'fetch-refuses' } },
  ]);
});

test('settings that a newer Studio would move off the old default port fault neither that port nor the clients', ({
  skip,
}) => {
  const home = makeHome();
  // Using Studio's old default port is safe: `doctor` runs in a network namespace, so it cannot reach a real Studio.
  connectCursor(home, writeProfile(home, { schemaVersion: 1, port: 54_080 }));
  const { json } = runInNamespace(skip, home, ['doctor', '--json']);
  expect(json.findings.filter(({ status }) => status === 'fail')).toMatchObject([{ id: 'studio.not-running' }]);
  expect(json.findings.find(({ id }) => id === 'studio.port-may-move').details).toEqual({ port: 54_080, next: 47_219 });
});

describe('a client that uses the bridge', () => {
  test('is told that access is off, and that it needs no restart', async () => {
    const home = makeHome();
    await startStudio(home, { enabled: false });
    connectBridge(home);
    const report = await diagnose(home);
    expect(report.failures).toEqual(['studio.access-off']);
    expect(report.json.findings[0].remedy).toContain('needs no restart');
  });

  test('gets only a warning while Studio is quit, which the doctor does not open', async () => {
    const home = makeHome();
    writeProfile(home);
    connectBridge(home);
    const before = home.snapshot();
    expect(await diagnose(home)).toMatchObject({ exit: 0, failures: [], warnings: ['studio.not-running'] });
    expect(home.snapshot()).toEqual(before);
  });

  test('fails while Studio is quit if --user-data-dir keeps the bridge from opening it', async () => {
    const home = makeHome();
    writeProfile(home);
    connectBridge(home, `--user-data-dir=${home.profileDir}`);
    expect(await diagnose(home)).toMatchObject({
      failures: ['studio.not-running'],
      warnings: ['bridge.user-data-dir'],
    });
  });
});

describe('projects', () => {
  test.for([
    ['warn', 'project.paused', { projects: [{ name: '庭', paused: true }] }],
    ['warn', 'project.untrusted', { projects: [{ name: '庭', untrusted: true }] }],
    ['warn', 'project.not-answering', { projects: [{ name: '庭', notAnswering: true }] }],
    ['warn', 'studio.writes-off', { allowWrites: false }],
    ['note', 'project.none-open', { projects: [] }],
  ])('a %s for %s does not fail the report', async ([status, id, options]) => {
    const home = makeHome();
    connectCursor(home, await startStudio(home, options));
    const report = await diagnose(home);
    expect(report).toMatchObject({ exit: 0, failures: [], warnings: status === 'warn' ? [id] : [] });
    expect(report.finding(id).status).toBe(status);
  });

  test('several that are open are named, except in a report for the public', async () => {
    const home = makeHome();
    connectCursor(home, await startStudio(home, { projects: [{ name: 'moonlit (2)' }, { name: '星の庭' }] }));
    const report = await diagnose(home);
    expect(report).toMatchObject({ exit: 0, failures: [], warnings: ['project.several-open'] });
    expect(report.finding('project.several-open').details).toEqual({
      projects: ['moonlit (2)', '星の庭'],
      folders: [path.join('~', 'novels', 'moonlit (2)'), path.join('~', 'novels', '星の庭')],
    });
    const { stdout } = await home.run(['doctor', '--markdown']);
    expect(stdout).toContain('project.several-open');
    expect(stdout).not.toMatch(/moonlit|星の庭/);
  });
});

describe("Studio's settings file", () => {
  const ENCODINGS = [
    ['a BOM', (text) => Buffer.from(`\uFEFF${text}`)],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ];

  test.for(ENCODINGS)('saved with %s is mended while Studio is quit, and keeps its token', async ([, encode]) => {
    const home = makeHome();
    const profile = writeProfile(home);
    const text = home.read(profile.file);
    connectCursor(home, profile);
    home.write(profile.file, encode(text));
    expect((await diagnose(home)).failures).toEqual(['studio.settings-unreadable']);

    const { stdout, stderr } = await home.run(['doctor', '--fix', '--yes']);
    expect(stdout + stderr).not.toContain(profile.token);
    expect(home.read(profile.file)).toBe(text);
    expect((await startStudio(home)).token).toBe(profile.token);
    expect((await diagnose(home)).failures).toEqual([]);
  });

  test.skipIf(noProcessList)('is left alone under a running Studio, which can save it afresh', async () => {
    const home = makeHome();
    const studio = await startStudio(home);
    const file = path.join(home.profileDir, 'agent-mcp.json');
    const damaged = `\uFEFF${home.read(file)}`;
    connectCursor(home, studio);
    home.write(file, damaged);
    const { exit, stdout } = await home.run(['doctor', '--fix', '--yes']);
    expect([exit, stdout]).toEqual([1, expect.stringContaining('Do not quit Studio yet')]);
    expect(home.read(file)).toBe(damaged);

    await studio.setAccess(false);
    await studio.setAccess(true);
    expect((await diagnose(home)).failures).toEqual([]);
  });

  test('that is cut off is placed by line and column, and never quoted', async () => {
    const home = makeHome();
    const profile = writeProfile(home);
    connectCursor(home, profile);
    home.write(profile.file, `{\n  "token": "${profile.token}`);
    const report = await diagnose(home, ['--verbose']);
    expect(report.failures).toEqual(['studio.settings-unreadable']);
    expect(report.json.findings[0]).toMatchObject({ fixable: false, details: { cause: 'truncated', line: 2 } });
    expect(report.stdout + report.stderr).not.toContain(profile.token);
  });

  test.for(['too-large', 'permission'])(
    'that cannot be opened (%s) leaves Studio unjudged',
    async (cause, { skip }) => {
      skip(cause === 'permission' && !process.getuid?.(), 'root and Windows ignore file modes');
      const home = makeHome();
      const profile = writeProfile(home);
      connectCursor(home, profile);
      if (cause === 'permission') fs.chmodSync(profile.file, 0);
      else fs.truncateSync(profile.file, 65 * 1024 * 1024);
      const report = await diagnose(home);
      expect(report).toMatchObject({ exit: 3, failures: [] });
      expect(report.finding('studio.settings-inaccessible').details).toEqual({ cause });
    },
  );
});

test('a missing home is named, and is not made', async () => {
  const home = makeHome();
  fs.rmSync(home.dir, { recursive: true });
  const report = await diagnose(home, [], { cwd: home.root });
  expect(report.finding('studio.not-found').details.reason).toBe('no-home');
  expect([report.exit, fs.existsSync(home.dir)]).toEqual([1, false]);
  expect(report.stdout + report.stderr).not.toContain(ACCOUNT);
});

describe('where Studio is out of reach, it is not said to be down', () => {
  const UNREACHABLE = { exit: 3, json: { status: 'inconclusive' }, failures: [] };

  test.for([
    ['sandbox', { CODEX_SANDBOX_NETWORK_DISABLED: '1' }],
    ['container', { REMOTE_CONTAINERS: 'true' }],
    ['container', { CODESPACES: 'true' }],
  ])('in a %s with %j, unless it answers after all', async ([reason, env]) => {
    const home = makeHome();
    connectCursor(home, writeProfile(home, { port: await freePort() }));
    const report = await diagnose(home, [], { env });
    expect(report).toMatchObject(UNREACHABLE);
    expect(report.finding('network.unreachable').details).toEqual({ reason });

    await startStudio(home);
    expect((await diagnose(home, [], { env })).exit).toBe(0);
  });

  test('in a dev container that has no profile', async () => {
    const home = makeHome();
    connectCursor(home, { url: `http://127.0.0.1:${await freePort()}/mcp`, token: OLD_TOKEN });
    expect(await diagnose(home, [], { env: { REMOTE_CONTAINERS: 'true' } })).toMatchObject(UNREACHABLE);
  });

  test('with no network at all', ({ skip }) => {
    const home = makeHome();
    connectCursor(home, writeProfile(home));
    const { exit, json } = runInNamespace(skip, home, ['doctor', '--json'], { loopback: false });
    expect([exit, json.findings[0].id]).toEqual([3, 'network.unreachable']);
  });

  test.skipIf(process.platform !== 'linux')(
    "under WSL with NAT, while mirrored networking reaches Windows' Studio",
    async () => {
      const home = makeHome();
      const windowsHome = path.join(home.root, 'windows', 'Users', 'writer');
      const profileDir = path.join(windowsHome, 'AppData', 'Roaming', 'NarraLeaf Studio');
      const env = { WSL_DISTRO_NAME: 'Ubuntu', USERPROFILE: windowsHome };
      connectCursor(home, writeProfile(home, { profileDir, port: await freePort() }));

      writeTool(home.bin, 'wslinfo', { '--networking-mode': 'nat\n' });
      const report = await diagnose(home, [], { env });
      expect(report).toMatchObject(UNREACHABLE);
      expect(report.finding('network.unreachable').details).toEqual({ reason: 'wsl', networking: 'nat' });
      expect(report.json.findings[0].remedy).toContain('setup --transport stdio');

      for (const mode of ['consomme', 'virtioproxy', 'mirrored']) {
        writeTool(home.bin, 'wslinfo', { '--networking-mode': `${mode}\n` });
        expect((await diagnose(home, [], { env })).failures).toEqual(['studio.not-running']);
      }
      await startStudio(home, { profileDir });
      expect(await diagnose(home, [], { env })).toMatchObject({ exit: 0, failures: [] });
    },
  );
});
