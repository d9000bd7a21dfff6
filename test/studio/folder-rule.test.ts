import { describe, expect, test } from 'vitest';
import { typedPath } from '../../src/platform/terminal/typed-path.ts';
import { applicationFolders } from '../../src/studio/install/application-folders.ts';
import { folderOf, predictPrompt, predictFolderAccess } from '../../src/studio/folder-rule.ts';
import { locateProfile } from '../../src/studio/profile.ts';
import { makeHost } from '../support/host.ts';

const EXECUTABLES = {
  win32: 'C:\\Program Files\\NarraLeaf Studio\\NarraLeaf Studio.exe',
  darwin: '/Applications/NarraLeaf Studio.app/Contents/MacOS/NarraLeaf Studio',
  linux: '/opt/narraleaf/narraleaf-studio',
};

function machine(platform, given = {}) {
  const { host } = makeHost(platform, { account: 'mei' });
  const at = (path) => typedPath(host, path);
  const rules = {
    host,
    studioFolders: [locateProfile(host).dir, ...applicationFolders(host, EXECUTABLES[platform])],
    projects: [{ path: at('~/novels/garden'), untrusted: false }],
    listed: [at('~/art')],
    fullAccess: false,
    ...given,
  };
  const verdict = (path) => {
    const ruling = predictFolderAccess(rules, at(path));
    return ruling.reason ?? ruling.verdict;
  };
  return { at, verdict, prompt: (paths) => predictPrompt(rules, paths.map(at)) };
}

describe.each(['win32', 'darwin', 'linux'])('on %s', (platform) => {
  test.each([
    ['~/novels/garden', 'project'],
    ['~/novels/garden/..assets', 'project'],
    ['~/novels/garden-2', 'asks'],
    ['~/novels', 'asks'],
    ['~/art/', 'listed'],
    ['~/art/sprites', 'listed'],
    ['~/art-old', 'asks'],
    ['~/art/../art-old', 'asks'],
    ['~', 'home'],
    ['~/..', 'root'],
    ['~/../mei-old', 'asks'],
    ['/', 'root'],
  ])('%s is "%s"', (path, expected) => {
    expect(machine(platform).verdict(path)).toBe(expected);
  });

  test('full access opens what would be asked about, and nothing else', () => {
    const { verdict } = machine(platform, { fullAccess: true });
    expect(['~/art-old', '~/art', '~', '/'].map(verdict)).toEqual(['full-access', 'listed', 'home', 'root']);
  });

  test('an untrusted project gets nothing outside itself, even what is listed', () => {
    const projects = [{ path: machine(platform).at('~/novels/garden'), untrusted: true }];
    const { verdict } = machine(platform, { projects, fullAccess: true });
    expect(['~/novels/garden/a', '~/art', '~'].map(verdict)).toEqual(['project', 'untrusted', 'untrusted']);
  });

  test('a listed folder is open even where Studio would never ask, unless its path is relative', () => {
    expect(machine(platform, { listed: [machine(platform).at('~')] }).verdict('~')).toBe('listed');
    expect(machine(platform, { listed: ['art'] }).verdict('~/art')).toBe('asks');
  });

  test('a file, and a path that does not exist, stand for the folder above', () => {
    const { host, write, folder } = makeHost(platform);
    const [art, file] = [folder('art'), write('art/a.png', '')];
    expect([art, file, typedPath(host, 'art/gone')].map((path) => folderOf(host, path))).toEqual([art, art, art]);
  });

  test('up to five folders are named as they are, less repeats and those inside another', () => {
    const { at, prompt } = machine(platform);
    expect(prompt(['~/p/q/a/x', '~/p/q/b', '~/p/q/a', '~/p/q/b', '~/p/q/a-old'])).toEqual({
      folders: ['~/p/q/b', '~/p/q/a', '~/p/q/a-old'].map(at),
      later: [],
    });
  });

  test('beyond five, the closest are merged into the folder that they share', () => {
    const { at, prompt } = machine(platform);
    expect(prompt(['~/p/q/a', '~/p/q/deep/x', '~/p/q/b', '~/p/q/deep/y', '~/p/q/c', '~/p/q/d'])).toEqual({
      folders: ['~/p/q/a', '~/p/q/deep', '~/p/q/b', '~/p/q/c', '~/p/q/d'].map(at),
      later: [],
    });
  });

  test.each(['~', '~/Downloads', '/media'])('they are never merged into %s, and the sixth waits', (parent) => {
    const { at, prompt } = machine(platform);
    const six = [1, 2, 3, 4, 5, 6].map((name) => at(`${parent}/${name}`));
    expect(prompt(six)).toEqual({ folders: six.slice(0, 5), later: six.slice(5) });
  });
});

test.each([
  ['win32', 'D:\\', 'root'],
  ['win32', 'c:', 'root'],
  ['win32', 'D:\\art', 'asks'],
  ['win32', '\\\\nas\\share', 'root'],
  ['win32', '\\\\nas\\share\\', 'root'],
  ['win32', '\\\\nas\\share\\art', 'asks'],
  ['win32', 'c:\\USERS\\Mei', 'home'],
  ['win32', 'c:/users/mei/ART/Sprites', 'listed'],
  ['win32', 'C:\\Users\\mei\\art"', 'listed'],
  ['win32', 'D:\\Users\\mei\\art', 'asks'],
  ['win32', '~\\appdata', 'studio'],
  ['win32', '~\\AppData\\Roaming\\NarraLeaf Studio\\logs', 'studio'],
  ['win32', '~\\AppData\\Roaming\\NarraLeaf Studio 2', 'asks'],
  ['win32', 'C:\\Program Files', 'studio'],
  ['darwin', '~/Library', 'studio'],
  ['darwin', '/Applications', 'studio'],
  ['darwin', '/Applications/NarraLeaf Studio.app/Contents/Resources', 'studio'],
  ['darwin', '/Applications/Other.app', 'asks'],
  ['darwin', '~/ART', 'asks'],
  ['darwin', '/Volumes/USB', 'asks'],
  ['linux', '~/.config', 'studio'],
  ['linux', '~/.config/other', 'asks'],
  ['linux', '/opt', 'studio'],
  ['linux', '~/Art', 'asks'],
])('on %s, %s is "%s"', (platform, path, expected) => {
  expect(machine(platform).verdict(path)).toBe(expected);
});

test('a listed folder on a share covers neither its look-alike nor another share', () => {
  const { verdict } = machine('win32', { listed: ['\\\\nas\\share\\art'] });
  const paths = ['\\\\NAS\\Share\\Art\\bg', '\\\\nas\\share\\art-old', '\\\\nas\\other\\art'];
  expect(paths.map(verdict)).toEqual(['listed', 'asks', 'asks']);
});

test("an AppImage's own folder is its mount, not the folder that the file was saved in", () => {
  const { host, folder, write } = makeHost('linux');
  const mount = folder('/tmp/.mount_NarraLx1y2z3');
  expect(applicationFolders(host, write('Downloads/NarraLeaf-Studio-2.0.0-x64.AppImage', ''))).toEqual([mount]);
});
