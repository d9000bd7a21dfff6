import fs from 'node:fs';
import path from 'node:path';
import { diskFiles } from '../platform/files.ts';
import { retryWhileHeld } from '../platform/held-files.ts';
import { unlessSystemError } from '../platform/system-error.ts';
import { ChangeError, problemOf } from './problem.ts';

const OWNER_MAY_WRITE = 0o200;
/** The largest file that is copied or backed up. This program's own executable, with Node.js inside, must fit. */
export const MAX_WHOLE_FILE_BYTES = 512 * 1024 * 1024;

export function readContent(file: string): Buffer | undefined {
  const read = diskFiles.read(file, MAX_WHOLE_FILE_BYTES);
  if (read.kind === 'unreadable' && read.cause === 'held') throw new ChangeError('locked');
  if (read.kind === 'unreadable') throw new ChangeError(read.cause === 'permission' ? 'permission' : 'unreadable');
  return read.bytes;
}

export function readWhenFree(file: string): Promise<Buffer | undefined> {
  return retryWhileHeld(() => readContent(file), isLocked);
}

export function isLocked(error: unknown): boolean {
  return problemOf(error) === 'locked';
}

/** Throws unless the file is writable. Without this check, a rename or the root user could replace a read-only file. */
export function assertWritable(file: string): void {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (stats && !(stats.mode & OWNER_MAY_WRITE)) throw new ChangeError('read-only');
  if (stats) fs.accessSync(file, fs.constants.W_OK);
  const nearestFolder = path.dirname(missingFolders(path.dirname(file))[0] ?? file);
  fs.accessSync(nearestFolder, fs.constants.W_OK);
}

export function missingFolders(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder || fs.existsSync(folder) ? [] : [...missingFolders(parent), folder];
}

export function createFolders(folder: string): void {
  for (const missing of missingFolders(folder)) {
    fs.mkdirSync(missing, { recursive: true, mode: 0o700 });
    const owner = inheritedOwner(missing);
    if (owner) unlessSystemError(() => fs.chownSync(missing, owner.uid, owner.gid));
  }
}

/** Deletes each of `folders` that is empty. The caller lists a parent folder before its subfolders. */
export function removeEmptyFolders(folders: readonly string[]): void {
  for (const folder of folders.toReversed()) unlessSystemError(() => fs.rmdirSync(folder));
}

/** Deletes the parent folders of `file` that are empty, going up as far as the folder `within`, inclusive. */
export function removeEmptyParents(file: string, within: string): void {
  const folder = path.dirname(file);
  if (folder === file || !`${folder}${path.sep}`.startsWith(`${within}${path.sep}`)) return;
  unlessSystemError(() => fs.rmdirSync(folder));
  removeEmptyParents(folder, within);
}

/**
 * When running as root (sudo), returns the stats of the folder that holds `file`. A new file is given to that folder's
 * owner, so that the user can still read it.
 */
export function inheritedOwner(file: string): fs.Stats | undefined {
  return process.geteuid?.() === 0 ? fs.statSync(path.dirname(file)) : undefined;
}
