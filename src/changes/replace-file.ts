import fs from 'node:fs';
import path from 'node:path';
import { diskFiles } from '../platform/files.ts';
import { retryWhileHeld } from '../platform/held-files.ts';
import { errorCode, unlessSystemError } from '../platform/system-error.ts';
import { createFolders, inheritedOwner, isLocked, readContent, readWhenFree } from './disk.ts';
import { ChangeError } from './problem.ts';
import { isSameContent } from './values.ts';

const TEMPORARY_NAME = /^\.narraleaf-\d+\.tmp$/;
const OWNER_MAY_RUN = 0o100;

/**
 * Writes `bytes` to a file, or deletes the file if `bytes` is undefined, but only if the file still holds `expected`.
 * The result is read back to verify it. If this throws a `locked` error, the file was not touched.
 */
export async function replaceIfUnchanged(
  file: string,
  expected: Buffer | undefined,
  bytes: Buffer | undefined,
  executable = false,
): Promise<void> {
  const assertUnchanged = (): void => {
    if (!isSameContent(readContent(file), expected)) throw new ChangeError('changed-meanwhile');
  };
  if (bytes) await replaceFile(file, bytes, assertUnchanged);
  else await whenFree(assertUnchanged, () => fs.unlinkSync(file));
  if (bytes && executable) fs.chmodSync(file, fs.statSync(file).mode | OWNER_MAY_RUN);
  const written = await readWhenFree(file).catch((error: unknown) => {
    throw isLocked(error) ? new ChangeError('not-verified') : error;
  });
  if (!isSameContent(written, bytes)) throw new ChangeError('not-verified');
}

/**
 * Writes a file atomically, keeping its mode and owner. A new file gets mode 0600. The `atomically` package is not
 * used, because on a full disk it renames a partly written file into place.
 */
export async function replaceFile(file: string, bytes: Buffer, lastCheck = (): void => {}): Promise<void> {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (stats && stats.nlink > 1) return overwrite(file, bytes, lastCheck);

  createFolders(path.dirname(file));
  const temporary = path.join(path.dirname(file), `.narraleaf-${process.pid}.tmp`);
  const removeTemporary = (): void =>
    unlessSystemError(() => fs.lstatSync(temporary, { throwIfNoEntry: false }) && fs.unlinkSync(temporary));
  try {
    removeTemporary();
    writeNew(temporary, bytes, stats);
    await whenFree(lastCheck, () => renameOver(temporary, file));
  } catch (error) {
    if (!isRenameImpossible(error)) throw error;
    if (stats) await overwrite(file, bytes, lastCheck);
    else createInPlace(file, bytes, lastCheck);
  } finally {
    removeTemporary();
  }
  // The folder is synced so that the rename survives a power cut. On Windows this call fails, which is ignored.
  unlessSystemError(() => withOpenFile(path.dirname(file), 'r', fs.fsyncSync));
}

/** Lists the temporary files that a killed run of this program left in a folder. They can hold Studio's token. */
export function temporaryFilesIn(folder: string): string[] {
  return diskFiles.list(folder).flatMap((name) => (TEMPORARY_NAME.test(name) ? [path.join(folder, name)] : []));
}

/** Whether a file is an old narraleaf.exe, which was renamed because it was running when an update replaced it. */
export function isMovedAside(name: string): boolean {
  return /^narraleaf\.exe\.\d+\.old$/.test(name);
}

/**
 * Renames `temporary` over `file`. Windows refuses to replace narraleaf.exe while an agent app is running it, but
 * allows renaming it, so the running executable is moved aside first.
 */
function renameOver(temporary: string, file: string): void {
  try {
    fs.renameSync(temporary, file);
  } catch (error) {
    // Do not move `file` aside after EBUSY: that error means that `temporary` is in use, not `file`.
    const isTargetHeld = isHeld(error) && errorCode(error) !== 'EBUSY';
    if (!isTargetHeld || path.basename(file) !== 'narraleaf.exe' || !fs.existsSync(file)) throw error;
    const aside = `${file}.${Date.now()}.old`;
    fs.renameSync(file, aside);
    try {
      fs.renameSync(temporary, file);
    } catch (again) {
      fs.renameSync(aside, file);
      throw again;
    }
  }
}

function isHeld(error: unknown): boolean {
  return process.platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes(errorCode(error) ?? '');
}

/** Whether a rename error is permanent: EXDEV in a packaged Windows app, or EBUSY on a container's mounted file. */
function isRenameImpossible(error: unknown): boolean {
  return errorCode(error) === 'EXDEV' || (errorCode(error) === 'EBUSY' && process.platform !== 'win32');
}

function writeNew(file: string, bytes: Buffer, like?: fs.Stats): void {
  const owner = like ?? inheritedOwner(file);
  withOpenFile(file, 'wx', (descriptor) => {
    fs.writeFileSync(descriptor, bytes);
    if (owner) unlessSystemError(() => fs.fchownSync(descriptor, owner.uid, owner.gid));
    if (like) unlessSystemError(() => fs.fchmodSync(descriptor, like.mode));
    fs.fsyncSync(descriptor);
  });
}

function createInPlace(file: string, bytes: Buffer, lastCheck: () => void): void {
  lastCheck();
  try {
    writeNew(file, bytes);
  } catch (error) {
    if (errorCode(error) === 'EEXIST') throw new ChangeError('changed-meanwhile');
    unlessSystemError(() => fs.unlinkSync(file));
    throw error;
  }
}

/**
 * Overwrites a file in place, for when a rename is impossible or would break hard links. So that the file can be parsed
 * at every moment, it is first padded to its new size, then written in one call, then truncated. The padding is
 * newlines, because spaces could become part of the last value in a YAML file.
 */
async function overwrite(file: string, bytes: Buffer, lastCheck: () => void): Promise<void> {
  // Retry opening the file, but not writing it: a write that failed halfway has already changed the file.
  const descriptor = await retryWhileHeld(() => {
    lastCheck();
    return fs.openSync(file, 'r+');
  }, isLocked);
  try {
    const { size } = fs.fstatSync(descriptor);
    const padded = Buffer.alloc(Math.max(size, bytes.length), '\n');
    try {
      for (let end = size; end < padded.length;) end += fs.writeSync(descriptor, padded, end, padded.length - end, end);
    } catch (error) {
      fs.ftruncateSync(descriptor, size);
      throw error;
    }
    bytes.copy(padded);
    fs.writeFileSync(descriptor, padded);
    fs.ftruncateSync(descriptor, bytes.length);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function withOpenFile(file: string, flags: string, use: (descriptor: number) => void): void {
  const descriptor = fs.openSync(file, flags, 0o600);
  try {
    use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Runs `call`, a rename or deletion, retrying while another program holds the file. `check` runs before each try. */
async function whenFree(check: () => void, call: () => void): Promise<void> {
  await retryWhileHeld(
    () => {
      check();
      try {
        call();
      } catch (error) {
        // On Windows, EPERM from a rename or deletion is taken to mean that another program has the file open, because
        // the folder is already known to be writable.
        throw isHeld(error) ? new ChangeError('locked') : error;
      }
    },
    (error) => error instanceof ChangeError && isLocked(error),
  );
}
