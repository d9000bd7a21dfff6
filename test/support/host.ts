import path from 'node:path';
import { KnownSecrets } from '../../src/model/secret.ts';
import { diskFiles } from '../../src/platform/files.ts';
import { ACCOUNT, makeHome } from './home.ts';

/** Simulates a Windows, macOS or Linux machine, whatever the real system is. A temporary folder is its disk. */
export function makeHost(platform, { env = {}, cwd = '', account = ACCOUNT } = {}) {
  const disk = makeHome();
  const paths = platform === 'win32' ? path.win32 : path.posix;
  const home = paths.join({ win32: 'C:\\Users', darwin: '/Users', linux: '/home' }[platform], account);
  const real = (file) => {
    const absolute = paths.resolve(home, file).replace(/^(\w):/, (_, drive) => drive.toUpperCase());
    return path.join(disk.root, 'disk', ...absolute.split(paths.sep));
  };
  disk.folder(real(home));

  const host = {
    platform,
    arch: 'x64',
    release: { win32: '10.0.26100', darwin: '24.1.0', linux: '6.1.0' }[platform],
    home,
    account,
    cwd: paths.resolve(home, cwd),
    env,
    now: () => new Date('2026-12-01T09:15:00Z'),
    secrets: new KnownSecrets(),
    files: {
      read: (file) => diskFiles.read(real(file)),
      info: (file) => diskFiles.info(real(file)),
      list: (folder) => diskFiles.list(real(folder)),
      realPath: (file) => file,
    },
  };
  /**
   * `write` creates a file and `folder` a folder on the simulated machine. Each takes a path that is absolute or
   * relative to the simulated home, and returns the absolute path.
   */
  return {
    host,
    write(file, content) {
      disk.write(real(file), content);
      return paths.resolve(home, file);
    },
    folder(name) {
      disk.folder(real(name));
      return paths.resolve(home, name);
    },
  };
}
