import { describe, expect, test } from 'vitest';
import { currentHost } from '../../src/platform/host.ts';
import { findStudioExecutable, installedVersion } from '../../src/studio/install/executable.ts';
import { makeHome } from '../support/home.ts';
import { makeHost } from '../support/host.ts';
import { makeToolHost } from '../support/programs.ts';
import { installStudio, startStudio } from '../support/studio.ts';

const MARKER = '.config/NarraLeaf Studio/session.running';
const GUID = '85ac1c97-0e30-5b5b-b5fb-8020312e111b';

/** A fake machine on which every file is executable, unless its content is the text "plain". */
function makeMachine(platform, options = {}) {
  const machine = makeHost(platform, options);
  const { files } = machine.host;
  const info = (file) =>
    files.info(file) && { ...files.info(file), executable: files.read(file).bytes?.toString() !== 'plain' };
  return { ...machine, host: { ...machine.host, files: { ...files, info } } };
}

test.for([
  ['win32', 'AppData\\Local\\Programs\\NarraLeaf Studio\\NarraLeaf Studio.exe'],
  ['win32', 'C:\\Program Files\\NarraLeaf Studio\\NarraLeaf Studio.exe'],
  ['darwin', '/Applications/NarraLeaf Studio.app/Contents/MacOS/NarraLeaf Studio'],
  ['darwin', 'Applications/NarraLeaf Studio.app/Contents/MacOS/NarraLeaf Studio'],
  ['linux', 'Applications/NarraLeaf-Studio-2.0.0-x64.AppImage'],
  ['linux', 'Downloads/NarraLeaf-Studio-2.0.0-x86_64 (1).AppImage'],
  ['linux', '/usr/local/bin/narraleaf-studio'],
])('on %s it is found at %s', async ([platform, file]) => {
  const { host, write } = makeMachine(platform, { env: { PATH: '/usr/local/bin' } });
  expect(await findStudioExecutable(host)).toBeUndefined();
  const path = write(file, '');
  expect(await findStudioExecutable(host)).toBe(path);
});

test("the test support's install is found, and another home's Studio is not", async () => {
  const [home, other] = [makeHome(), makeHome()];
  await startStudio(other, { executable: installStudio(other) });
  const executable = installStudio(home);
  expect(await findStudioExecutable({ ...currentHost(), home: home.dir, env: home.env })).toBe(executable);
});

describe('on Linux', () => {
  test('the newest AppImage that can be run is taken, and gives the version', async () => {
    const { host, write } = makeMachine('linux');
    write('.config/user-dirs.dirs', 'XDG_DOWNLOAD_DIR="$HOME/ダウンロード"\n');
    write('Applications/NarraLeaf-Studio-1.9.0-x64.AppImage', '');
    write('Applications/NarraLeaf-Studio-2.0.0-x64.AppImage', 'plain');
    const newest = write('ダウンロード/NarraLeaf-Studio-1.10.0-beta.1-x64.AppImage', '');
    expect(await findStudioExecutable(host)).toBe(newest);
    expect(await installedVersion(host)).toBe('1.10.0-beta.1');
  });

  test('a menu entry leads to it', async () => {
    const { host, write } = makeMachine('linux');
    const image = write('/srv/my apps/NarraLeaf-Studio.AppImage', '');
    write('.local/share/applications/narraleaf-studio.desktop', `[Desktop Entry]\nExec=env A=1 "${image}" %U\n`);
    expect(await findStudioExecutable(host)).toBe(image);
  });

  test('a running AppImage gives its file, never its temporary mount', async () => {
    const { host, write } = makeMachine('linux');
    const [mounted, image] = [write('/tmp/.mount_x1/narraleaf-studio', ''), write('/srv/renamed.AppImage', '')];
    const running = {
      ...host,
      files: { ...host.files, realPath: (path) => (path === '/proc/7/exe' ? mounted : path) },
    };
    write(MARKER, '');
    write('/proc/7/cmdline', `${mounted}\0`);
    expect(await findStudioExecutable(running)).toBeUndefined();
    write('/proc/7/environ', `A=1\0APPIMAGE=${image}\0`);
    expect(await findStudioExecutable(running)).toBe(image);
  });

  test('a running Studio that was unpacked gives its own path, once it has started on this profile', async () => {
    const { host, write } = makeMachine('linux');
    const path = write('/srv/my apps/narraleaf-studio', '');
    write('/proc/7/cmdline', `${path}\0--no-sandbox\0`);
    expect(await findStudioExecutable(host)).toBeUndefined();
    write(MARKER, '');
    expect(await findStudioExecutable(host)).toBe(path);
  });
});

test("under WSL it is Windows' executable, by its path inside WSL", async () => {
  const { host, write, folder } = makeMachine('linux', { env: { WSL_DISTRO_NAME: 'Ubuntu' } });
  folder('/mnt/c/Users/作者/AppData/Roaming');
  write('Applications/NarraLeaf-Studio-2.0.0-x64.AppImage', '');
  const path = write('/mnt/c/Users/作者/AppData/Local/Programs/NarraLeaf Studio/NarraLeaf Studio.exe', '');
  expect(await findStudioExecutable(host)).toBe(path);
});

test("on macOS the version comes from the bundle's Info.plist", async () => {
  const { host, write } = makeMachine('darwin');
  write('/Applications/NarraLeaf Studio.app/Contents/MacOS/NarraLeaf Studio', '');
  write(
    '/Applications/NarraLeaf Studio.app/Contents/Info.plist',
    '<dict>\n\t<key>CFBundleShortVersionString</key>\n\t<string>1.6.1</string>\n</dict>',
  );
  expect(await installedVersion(host)).toBe('1.6.1');
});

test('on Windows the registry gives a folder that the author picked, and the version', async () => {
  const { host, tool } = makeToolHost('win32');
  const disk = makeHost('win32');
  const path = disk.write('D:\\My Tools\\NarraLeaf Studio.exe', '');
  tool('reg', {
    [`HKLM\\Software\\${GUID}`]: '\r\nKEY\r\n    InstallLocation    REG_SZ    D:\\My Tools\r\n',
    [`Uninstall\\${GUID}`]: '\r\nKEY\r\n    DisplayVersion    REG_SZ    2.1.0\r\n',
    '': { exit: 1 },
  });
  const info = (file) => host.files.info(file) ?? disk.host.files.info(file);
  const windows = { ...host, files: { ...host.files, info } };
  expect(await findStudioExecutable(windows)).toBe(path);
  expect(await installedVersion(windows)).toBe('2.1.0');
});
