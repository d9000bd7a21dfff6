import { variable, type Host } from '../../platform/host.ts';
import { ancestors, pathsOf } from '../../platform/paths.ts';

/** The prefix of Studio's AppImage mount point, which uses the first six letters of the AppImage's file name. */
const APPIMAGE_MOUNT = '.mount_NarraL';

export function applicationFolders(host: Host, executable: string | undefined): string[] {
  const paths = pathsOf(host);
  const real = executable === undefined ? undefined : host.files.realPath(executable);
  // An AppImage's files are in a temporary mount, so return Studio's mounts instead of the .AppImage's folder.
  if (real === undefined || /\.appimage$/i.test(real)) return host.platform === 'linux' ? appImageMounts(host) : [];
  const bundle =
    host.platform === 'darwin' ? ancestors(host, real).find((folder) => folder.endsWith('.app')) : undefined;
  return [bundle ?? paths.dirname(real)];
}

function appImageMounts(host: Host): string[] {
  const temporary = variable(host, 'TMPDIR') ?? '/tmp';
  const mounts = host.files.list(temporary).filter((name) => name.startsWith(APPIMAGE_MOUNT));
  return mounts.map((name) => pathsOf(host).join(temporary, name));
}
