import fs from 'node:fs';
import path from 'node:path';
import { diskFiles } from '../platform/files.ts';
import { retryWhileHeld } from '../platform/held-files.ts';
import type { Host } from '../platform/host.ts';
import { copyFiles, relayFolder } from '../platform/relay-copy.ts';
import { removePath } from '../platform/remove.ts';
import { isSavedTools } from '../platform/saved-tools.ts';
import { unlessSystemError } from '../platform/system-error.ts';
import { createFolders, isLocked, missingFolders, removeEmptyFolders } from './disk.ts';
import { rethrowBug } from './problem.ts';
import { isMovedAside } from './replace-file.ts';

// Handles the relay folder's files that `undo` does not track: test copies, old executables and the cached tool list.

const TRIAL_PREFIX = '.narraleaf-trial-';
/** A temporary folder for test-running the relay that is this old was left by a run that was killed. */
const MAX_TRIAL_AGE_MS = 10 * 60 * 1000;

export interface TrialFile {
  readonly name: string;
  readonly bytes: Buffer;
}

/**
 * Writes the relay's files to a temporary subfolder of its install folder while `work` test-runs them. They keep their
 * names, so whatever would block the installed relay blocks them too. Throws if they cannot be written.
 */
export async function withTrialCopy<Value>(
  host: Host,
  files: readonly TrialFile[],
  work: (folder: string) => Promise<Value>,
): Promise<Value> {
  const folder = path.join(relayFolder(host), `${TRIAL_PREFIX}${process.pid}`);
  const created = missingFolders(folder);
  try {
    createFolders(folder);
    for (const { name, bytes } of files) fs.writeFileSync(path.join(folder, name), bytes, { mode: 0o700 });
    return await work(folder);
  } finally {
    await retryWhileHeld(() => removePath(folder), isLocked).catch(rethrowBug);
    removeEmptyFolders(created);
  }
}

/** Deletes leftover test copies, old executables and an orphaned tool cache. A file in use stays until next time. */
export function sweepRelayFolder(host: Host): void {
  const folder = relayFolder(host);
  const hasCopy = copyFiles(host).some((file) => diskFiles.info(file));
  const isAbandoned = (name: string): boolean =>
    Date.now() - (diskFiles.info(path.join(folder, name))?.modified.getTime() ?? 0) > MAX_TRIAL_AGE_MS;
  const unneeded = diskFiles
    .list(folder)
    .filter(
      (name) =>
        isMovedAside(name) || (name.startsWith(TRIAL_PREFIX) && isAbandoned(name)) || (!hasCopy && isSavedTools(name)),
    );
  for (const name of unneeded) unlessSystemError(() => removePath(path.join(folder, name)));
  if (unneeded.length > 0) removeEmptyFolders([folder]);
}
