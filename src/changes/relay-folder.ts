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

// The files in the relay's folder that are on no record of the journal: a trial's, a replaced executable and the saved tools.

const TRIAL_PREFIX = '.narraleaf-trial-';
/** A trial's folder that is this old was left by a run that was killed. */
const MAX_TRIAL_AGE_MS = 10 * 60 * 1000;

export interface TrialFile {
  readonly name: string;
  readonly bytes: Buffer;
}

/**
 * Puts the files in a temporary folder inside the relay's own for as long as `work` takes. They keep their names, so the
 * mount options and security rules that would stop the real copy stop these too. Throws if they cannot be written.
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

/** Deletes the unrecorded files that are no longer needed. One that is still in use stays for a later sweep. */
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
