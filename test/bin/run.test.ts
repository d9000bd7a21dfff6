import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { cacheFileFor } from '../../bin/bundle.js';
import { root } from '../../scripts/root.js';
import { makeHome } from '../support/home.ts';

const CACHE = path.relative(root, cacheFileFor('--version'));

test.each(['doctor', 'setup', 'relay', 'port'])(
  'V8 accepts the code cache that the build made for %s',
  async (command) => {
    const { node } = copyOfPackage();
    const { stdout } = await node(
      '-p',
      `require('./bin/bundle.js').loadBundle('${command}').script.cachedDataRejected`,
    );
    expect(stdout).toBe('false');
  },
);

test.each([
  ['missing', (home) => fs.rmSync(home.at(CACHE))],
  ['empty', (home) => home.write(CACHE, '')],
  ['cut short', (home) => fs.truncateSync(home.at(CACHE), 4096)],
  ['something else', (home) => home.write(CACHE, 'not a cache'.repeat(100))],
])('a code cache that is %s is passed over in silence, and not written again', async (_, damage) => {
  const { home, node } = copyOfPackage();
  damage(home);
  const before = home.snapshot();
  const version = expect.stringMatching(/^narraleaf-doctor\/\d/);
  expect(await node('bin/run.js', '--version')).toMatchObject({ exitCode: 0, stdout: version, stderr: '' });
  expect(home.snapshot()).toEqual(before);
});

test('V8 flags that the code cache was not made for do no harm', async () => {
  const { exitCode, stderr } = await copyOfPackage().node('--max-old-space-size=200', 'bin/run.js', '--version');
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
});

test.each(['18.20.8', '20.18.3'])('Node.js %s is told what to install, in three languages', async (version) => {
  const { home, node } = copyOfPackage();
  home.write('old.cjs', `Object.defineProperty(process.versions, 'node', { value: '${version}' });`);
  const { exitCode, stdout, stderr } = await node('--require', './old.cjs', 'bin/run.js', '--version');
  const oldest = home.readJson('package.json').engines.node.replace('>=', '');
  expect({ exitCode, stdout }).toEqual({ exitCode: 1, stdout: '' });
  expect(stderr).toContain(`needs Node.js ${oldest} or later, and this is ${version}`);
  expect(stderr).toMatch(/必要です.*\n.*需要/);
});

function copyOfPackage() {
  const home = makeHome();
  for (const file of ['bin', 'dist', 'package.json'])
    fs.cpSync(path.join(root, file), home.at(file), { recursive: true });
  const options = { cwd: home.dir, env: home.env, extendEnv: false, reject: false };
  return { home, node: (...args) => execa(process.execPath, args, options) };
}
