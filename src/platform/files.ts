import { readdirSync, readFileSync, readlinkSync, realpathSync, statSync, type Stats } from 'node:fs';
import { MAX_CONFIG_BYTES, type AccessCause } from '../model/damage.ts';
import { errorCode, isSystemError } from './system-error.ts';

type FileRead =
  | { readonly kind: 'file'; readonly bytes: Buffer }
  | { readonly kind: 'missing'; readonly bytes?: undefined }
  | { readonly kind: 'unreadable'; readonly cause: AccessCause; readonly bytes?: undefined };

interface FileInfo {
  readonly kind: 'file' | 'folder' | 'other';
  readonly size: number;
  readonly modified: Date;
  /** False when the file has no execute permission bit. Always true on Windows. */
  readonly executable?: boolean;
}

/**
 * Read-only file access that returns a value instead of throwing when a path is missing or unreadable. It is an
 * interface so that planned edits can be simulated on top of the real disk.
 */
export interface Files {
  readonly read: (path: string, maxBytes?: number) => FileRead;
  readonly info: (path: string) => FileInfo | undefined;
  /** Lists the names in a folder. Returns an empty list if the folder cannot be read. */
  readonly list: (folder: string) => string[];
  /** Resolves a path's symlinks. A path that does not exist is returned unchanged. */
  readonly realPath: (path: string) => string;
}

export const diskFiles: Files = { read, info, list, realPath };

export function isHardLinked(path: string): boolean {
  const stats = ignoringSystemError(path, () => statSync(path, { throwIfNoEntry: false }));
  return stats !== undefined && stats.isFile() && stats.nlink > 1;
}

/** Whether two paths are hard links to one file. Inode numbers are read as BigInt, as on Windows they have 64 bits. */
export function areHardLinks(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) =>
    ignoringSystemError(path, () => statSync(path, { bigint: true, throwIfNoEntry: false })),
  );
  return first !== undefined && first.nlink > 1n && first.dev === second?.dev && first.ino === second.ino;
}

export function linkTarget(path: string): string | undefined {
  return ignoringSystemError(path, () => readlinkSync(path));
}

export function readText(files: Files, path: string): string | undefined {
  return files.read(path).bytes?.toString('utf8');
}

function read(path: string, maxBytes = MAX_CONFIG_BYTES): FileRead {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return { kind: 'missing' };
    // Only regular files are read, since reading a named pipe or a device could block for ever.
    if (!stats.isFile()) return { kind: 'unreadable', cause: 'not-a-file' };
    if (stats.size > maxBytes) return { kind: 'unreadable', cause: 'too-large' };
    return { kind: 'file', bytes: readFileSync(path) };
  } catch (error) {
    rethrowIfBug(path, error);
    const code = errorCode(error);
    if (code === 'ENOENT' || code === 'ENOTDIR') return { kind: 'missing' };
    if (code === 'EBUSY') return { kind: 'unreadable', cause: 'held' };
    return { kind: 'unreadable', cause: code === 'EACCES' || code === 'EPERM' ? 'permission' : 'io' };
  }
}

function info(path: string): FileInfo | undefined {
  const stats = ignoringSystemError(path, () => statSync(path, { throwIfNoEntry: false }));
  if (!stats) return undefined;
  const executable = process.platform === 'win32' || (stats.mode & 0o111) !== 0;
  return { kind: kindOf(stats), size: stats.size, modified: stats.mtime, executable };
}

function kindOf(stats: Stats): FileInfo['kind'] {
  if (stats.isFile()) return 'file';
  return stats.isDirectory() ? 'folder' : 'other';
}

function list(folder: string): string[] {
  return ignoringSystemError(folder, () => readdirSync(folder)) ?? [];
}

function realPath(path: string): string {
  // On Windows, only `realpathSync.native` expands short names such as PROGRA~1. But it also turns a mapped drive
  // letter into a network path, while agent apps keep the letter. So on Windows it is used only for paths with `~`. On
  // Linux it returns the same as `realpathSync`, and is faster.
  const isNative = process.platform === 'linux' || (process.platform === 'win32' && path.includes('~'));
  return ignoringSystemError(path, () => (isNative ? realpathSync.native(path) : realpathSync(path))) ?? path;
}

function ignoringSystemError<Value>(path: string, call: () => Value): Value | undefined {
  try {
    return call();
  } catch (error) {
    rethrowIfBug(path, error);
    return undefined;
  }
}

/**
 * Rethrows `error` unless it is a system error or `path` contains a NUL character. Node.js throws a TypeError for such
 * a path, but the path comes from a user's config and is not a bug in this program.
 */
function rethrowIfBug(path: string, error: unknown): void {
  if (!isSystemError(error) && !String(path).includes('\0')) throw error;
}
