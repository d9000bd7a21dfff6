import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { lastingNode } from '../../src/platform/lasting-node.ts';
import { hostIn } from '../support/changes.ts';
import { makeHome } from '../support/home.ts';
import { makeHost } from '../support/host.ts';

/** Creates a fake Node.js in `folder` and returns its path. Each of `links` becomes a symlink to `folder`. */
function install(home, folder, program, links) {
  const file = home.write(path.join(folder, program), '');
  fs.chmodSync(file, 0o755);
  for (const link of links.map((each) => home.at(each))) {
    fs.mkdirSync(path.dirname(link), { recursive: true });
    if (fs.lstatSync(link, { throwIfNoEntry: false })) fs.unlinkSync(link);
    fs.symlinkSync(home.at(folder), link);
  }
  return file;
}

const withPath = (home, folder) => ({ ...hostIn(home), env: { PATH: home.at(folder) } });

test.skipIf(process.platform === 'win32').each([
  ['Homebrew', 'brew/Cellar/node/V', 'bin/node', 'brew/opt/node'],
  ['a versioned Homebrew formula', 'brew/Cellar/node@22/V', 'bin/node', 'brew/opt/node@22'],
  ['fnm', 'fnm/node-versions/vV/installation', 'bin/node', 'fnm/aliases/default'],
  ['nvm', '.nvm/versions/node/vV', 'bin/node', '.nvm/current'],
  ['mise', 'mise/installs/node/V', 'bin/node', 'mise/installs/node/latest'],
  ['mise on an older line', 'mise/installs/node/V', 'bin/node', 'mise/installs/node/22'],
  ['Scoop', 'scoop/apps/nodejs-lts/V', 'node', 'scoop/apps/nodejs-lts/current'],
])('the path that is chosen under %s leads to the new Node.js after an update', (_, folder, program, link) => {
  const home = makeHome();
  const [old, next] = ['22.1.0', '22.2.0'].map((version) => folder.replace('V', version));
  const running = install(home, old, program, [link, 'fnm_multishells/41_1']);

  const chosen = [old, 'fnm_multishells/41_1'].map((onPath) =>
    lastingNode(withPath(home, path.dirname(path.join(onPath, program))), running),
  );
  fs.rmSync(home.at(old), { recursive: true });
  const updated = install(home, next, program, [link]);

  expect(chosen.map((each) => fs.realpathSync(each))).toEqual([updated, updated]);
});

test.skipIf(process.platform === 'win32')('a link on PATH is chosen, also when Node.js was started through it', () => {
  const home = makeHome();
  const real = install(home, 'nvm/v22.1.0', 'node', ['nodejs']);
  const link = home.at('nodejs/node');
  expect([real, link].map((running) => lastingNode(withPath(home, 'nodejs'), running))).toEqual([link, link]);
});

test.skipIf(process.platform === 'win32')("a link to another version, or one shell's own, is not chosen", () => {
  const home = makeHome();
  install(home, 'fnm/node-versions/v16.0.0/installation', 'bin/node', ['fnm/aliases/default']);
  const real = install(home, 'fnm/node-versions/v22.1.0/installation', 'bin/node', ['fnm_multishells/41_1']);
  const host = withPath(home, 'fnm_multishells/41_1/bin');
  expect([real, home.at('fnm_multishells/41_1/bin/node')].map((each) => lastingNode(host, each))).toEqual([real, real]);
});

test.each([
  ['fnm', 'C:\\fnm\\node-versions\\v22.1.0\\installation', 'C:\\fnm_multishells\\41_1', 'C:\\fnm\\aliases\\default'],
  ['nvm-windows', 'C:\\nvm\\v22.1.0', 'C:\\nvm4w\\nodejs', 'C:\\nvm4w\\nodejs'],
])('on Windows, the link that %s keeps across updates is chosen', (_, real, onPath, lasting) => {
  const { host, write } = makeHost('win32', { env: { PATH: onPath } });
  const [running, ...links] = [real, onPath, lasting].map((folder) => write(`${folder}\\node.exe`, ''));
  host.files.realPath = (path) => (links.includes(path) ? running : path);
  expect([running, links[0]].map((started) => lastingNode(host, started))).toEqual([links[1], links[1]]);
});
