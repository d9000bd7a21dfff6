import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { root } from '../../scripts/root.js';
import { makeHome } from '../support/home.ts';

const LOCKED = {
  '': {},
  'node_modules/a': { version: '1.0.0' },
  'node_modules/b': { version: '1.0.0', optional: true },
};
const INSTALLED = { 'node_modules/a': { version: '1.0.0' } };
const LONG_AGO = new Date('2020-01-01');

test('a fresh clone is installed, then built, with nothing on stdout', async () => {
  const { ready } = makeCheckout();
  expect(await ready()).toMatchObject({ exitCode: 0, steps: ['install', 'build'], stdout: '' });
});

test('a second run does nothing and says nothing', async () => {
  const { ready } = await readyCheckout();
  expect(await ready()).toMatchObject({ exitCode: 0, steps: [], stdout: '', stderr: '' });
});

test('--install-only does not build', async () => {
  expect((await makeCheckout().ready('--install-only')).steps).toEqual(['install']);
});

test.each([
  ['another version', { 'node_modules/a': { version: '0.9.0' } }, ['install']],
  ['a missing package', {}, ['install']],
  ['an extra package', { ...INSTALLED, 'node_modules/c': { version: '1.0.0' } }, []],
])('node_modules with %s takes these steps: %j', async (_, packages, steps) => {
  const { home, ready } = await readyCheckout();
  home.write('node_modules/.package-lock.json', { packages });
  expect((await ready()).steps).toEqual(steps);
});

test('a linked node_modules is never installed into, even when it is empty', async () => {
  const { home, ready } = makeCheckout();
  fs.symlinkSync(home.folder('elsewhere'), home.at('node_modules'), 'junction');
  expect((await ready()).steps).toEqual(['build']);
});

test.each([
  ['an edited source file', (home) => home.write('src/deep/main.ts', 'changed')],
  ['a removed source file', (home) => fs.rmSync(home.at('src/deep/main.ts'))],
  ['a removed bundle', (home) => fs.rmSync(home.at('dist/narraleaf.cjs'))],
])('%s is built again', async (_, change) => {
  const { home, ready } = await readyCheckout();
  change(home);
  expect((await ready()).steps).toEqual(['build']);
});

test('a failed install shows its cause and the next step, and builds nothing', async () => {
  const { home, ready } = makeCheckout();
  home.write('npm.cjs', "console.error('no route to the registry'); process.exit(1);");
  const { exitCode, steps, stderr } = await ready();
  expect({ exitCode, steps }).toEqual({ exitCode: 1, steps: [] });
  expect(stderr).toMatch(/no route to the registry.*Check the network connection/s);
});

/**
 * A checkout with the real ready.js, a fake npm and a fake build. Each fake logs its run in the file `steps`, and
 * writes the files that ready.js looks for in node_modules/ or dist/.
 */
function makeCheckout() {
  const home = makeHome({ account: '小説 writer' });
  // Copy the files one by one. On Windows, Node.js 22's `cpSync` cannot copy a folder into one with a Japanese name.
  for (const file of [
    'bin/bundle.js',
    'bin/compile.js',
    'bin/node-version.js',
    'bin/package.json',
    'scripts/ready.js',
    'scripts/root.js',
  ]) {
    home.write(file, fs.readFileSync(path.join(root, file)));
  }
  home.write('package.json', { type: 'module' });
  home.write('package-lock.json', { packages: LOCKED });
  home.write('src/deep/main.ts', '');
  home.write(
    'npm.cjs',
    `const fs = require('fs');
    console.log('added 1 package');
    fs.appendFileSync('steps', 'install ');
    fs.mkdirSync('node_modules', { recursive: true });
    fs.writeFileSync('node_modules/.package-lock.json', JSON.stringify({ packages: ${JSON.stringify(INSTALLED)} }));`,
  );
  home.write(
    'scripts/build.js',
    `import fs from 'fs';
    import { bundleFile, cacheFileFor } from '../bin/bundle.js';
    fs.appendFileSync('steps', 'build ');
    fs.mkdirSync('dist', { recursive: true });
    for (const file of [bundleFile, cacheFileFor('doctor')]) fs.writeFileSync(file, '');`,
  );
  fs.writeFileSync(path.join(home.bin, 'npm'), `#!/bin/sh\nexec "${process.execPath}" npm.cjs\n`, { mode: 0o755 });
  fs.writeFileSync(path.join(home.bin, 'npm.cmd'), `@"${process.execPath}" npm.cjs\r\n`);

  async function ready(...args) {
    home.write('steps', '');
    const options = { cwd: home.root, env: home.env, extendEnv: false, reject: false };
    const { exitCode, stdout, stderr } = await execa(process.execPath, [home.at('scripts/ready.js'), ...args], options);
    return { exitCode, stdout, stderr, steps: home.read('steps').split(' ').filter(Boolean) };
  }
  return { home, ready };
}

/** Runs ready.js in a checkout and backdates every file, so that a later edit is newer even with coarse mtimes. */
async function readyCheckout() {
  const checkout = makeCheckout();
  await checkout.ready();
  for (const file of fs.readdirSync(checkout.home.dir, { recursive: true })) {
    fs.utimesSync(checkout.home.at(file), LONG_AGO, LONG_AGO);
  }
  return checkout;
}
