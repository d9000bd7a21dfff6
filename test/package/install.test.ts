import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/root.js';
import { toolsDir } from '../../scripts/tools.js';
import { makeHome } from '../support/home.ts';
import { startStudio } from '../support/studio.ts';

const INSTALL_MS = 600_000;
const isWindows = process.platform === 'win32';
const sources = {};
let work;
let run;

beforeAll(async () => {
  work = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'narraleaf-package-')));
  run = execa({ env: installerEnvironment(), extendEnv: false });

  const repository = await commitWorkingTree();
  sources['a git URL'] = `git+${pathToFileURL(repository).href}`;
  const { stdout } = await run({ cwd: repository })`npm pack --pack-destination ${work}`;
  sources['npm pack'] = path.join(work, stdout.split('\n').at(-1));
}, INSTALL_MS);

afterAll(() => fs.rmSync(work, { recursive: true, force: true, maxRetries: 5 }), INSTALL_MS);

describe.each([
  ['npm pack', 'locally'],
  ['npm pack', 'globally'],
  ['a git URL', 'locally'],
  ['a git URL', 'globally'],
])('installed from %s, %s', (source, place) => {
  let modules;
  let binDir;

  beforeAll(async () => {
    const prefix = fs.mkdtempSync(path.join(work, '小説 tools-'));
    const isGlobal = place === 'globally';
    modules = path.join(prefix, isGlobal && !isWindows ? 'lib' : '', 'node_modules');
    binDir = isGlobal ? path.join(prefix, isWindows ? '' : 'bin') : path.join(modules, '.bin');
    if (!isGlobal) fs.writeFileSync(path.join(prefix, 'package.json'), '{}');
    await run({ cwd: prefix })`npm install ${isGlobal ? ['--global', '--prefix', prefix] : []} ${sources[source]}`;
  }, INSTALL_MS);

  /** Runs one of the package's installed commands, with Node.js on PATH but no folder of this repository. */
  const start = (home, bin, args, env = {}) => {
    const PATH = [home.env.PATH, path.dirname(process.execPath)].join(path.delimiter);
    const options = { cwd: home.dir, env: { ...home.env, PATH, ...env }, extendEnv: false, reject: false };
    return execa(path.join(binDir, isWindows ? `${bin}.cmd` : bin), args, options);
  };

  test.each(['narraleaf', 'narraleaf-doctor'])('%s runs the doctor', async (bin) => {
    const home = makeHome();
    const studio = await startStudio(home);
    const entry = { url: studio.url, headers: { Authorization: 'Bearer an-old-token' } };
    home.write('.cursor/mcp.json', { mcpServers: { narraleaf: entry } });

    const { exitCode, stdout, stderr } = await start(home, bin, ['doctor', '--json']);

    expect(stderr).toBe('');
    const failures = JSON.parse(stdout).findings.filter(({ status }) => status === 'fail');
    expect(failures).toMatchObject([{ id: 'client.token-stale', clients: ['cursor'] }]);
    expect(exitCode).toBe(1);
  });

  test('it brings no other package, and holds only what it needs', () => {
    expect(fs.readdirSync(modules).filter((name) => !name.startsWith('.'))).toEqual(['narraleaf-doctor']);
    const folder = path.join(modules, 'narraleaf-doctor');
    const files = fs
      .readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => fs.statSync(path.join(folder, file)).isFile() && !file.startsWith('README'))
      .map((file) => file.replaceAll('\\', '/'));
    const system = `${process.platform}-${process.arch}-${process.version}`;
    expect(files.sort()).toEqual([
      'CHANGELOG.md',
      'bin/bundle.js',
      'bin/compile.js',
      'bin/node-version.js',
      'bin/package.json',
      'bin/run.js',
      'dist/THIRD-PARTY-NOTICES.txt',
      `dist/doctor-${system}.cache`,
      'dist/narraleaf.cjs',
      'dist/narraleaf.cjs.map',
      `dist/relay-${system}.cache`,
      `dist/setup-${system}.cache`,
      'oclif.manifest.json',
      'package.json',
    ]);
  });

  test('--copy hands the report to the clipboard program on PATH', async ({ skip }) => {
    skip(isWindows, 'Windows reaches its clipboard by absolute path, so no stand-in can take its place.');
    const home = makeHome();
    const studio = await startStudio(home);
    const copied = path.join(home.root, 'copied');
    const program = path.join(home.bin, process.platform === 'darwin' ? 'pbcopy' : 'xclip');
    fs.writeFileSync(program, `#!/bin/sh\n/bin/cat > '${copied}'\n`, { mode: 0o755 });

    await start(home, 'narraleaf', ['doctor', '--copy'], { DISPLAY: 'stand-in' });

    expect(fs.readFileSync(copied, 'utf8')).toContain(`127.0.0.1:${studio.port}`);
  });

  test('--copy puts a Japanese report on a real X clipboard', async ({ skip }) => {
    const { stdout: xclip, failed } = await run({ reject: false })`sh -c ${'command -v Xvfb >&2 && command -v xclip'}`;
    skip(process.platform !== 'linux' || failed, 'This needs Linux with Xvfb and xclip.');
    const home = makeHome();
    const studio = await startStudio(home);
    fs.symlinkSync(xclip, path.join(home.bin, 'xclip'));
    const DISPLAY = await startDisplay();

    await start(home, 'narraleaf', ['doctor', '--copy', '--lang', 'ja'], { DISPLAY });

    const { stdout } = await run({ env: { DISPLAY } })`${xclip} -selection clipboard -out`;
    expect(stdout).toContain(`127.0.0.1:${studio.port}`);
    expect(stdout).toMatch(/\p{Script=Hiragana}/u);
  });
});

/** An environment for installers, with a temporary home and without the variables and PATH folders `npm run` adds. */
function installerEnvironment() {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(path$|git_|npm_(?!config_registry))/i.test(name),
  );
  const outsideCheckout = process.env.PATH.split(path.delimiter).filter((folder) => !folder.includes('node_modules'));
  return {
    ...Object.fromEntries(inherited),
    PATH: outsideCheckout.join(path.delimiter),
    HOME: work,
    USERPROFILE: work,
    npm_config_cache: path.join(toolsDir, 'npm-cache'),
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
  };
}

/** Copies the working tree, uncommitted changes included, into a new git repository, and returns its path. */
async function commitWorkingTree() {
  const repository = path.join(work, 'repository');
  const { stdout } = await execa({ cwd: root })`git ls-files -z --cached --others --exclude-standard`;
  for (const file of stdout.split('\0').filter((name) => name && fs.existsSync(path.join(root, name)))) {
    fs.cpSync(path.join(root, file), path.join(repository, file));
  }
  const git = run({ cwd: repository });
  await git`git init`;
  await git`git add --all`;
  await git`git -c user.name=test -c user.email=test@example.invalid commit --message test`;
  return repository;
}

/** Starts a virtual X display and returns its name. The display stops when the test ends, which also ends xclip. */
async function startDisplay() {
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], { stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(() => void server.kill());
  const [number] = await once(server.stdout, 'data');
  return `:${String(number).trim()}`;
}
