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
/** The age after which a temporary folder for test-running the relay is taken to be left over from a killed run. */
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

/**
 * Deletes from the relay's folder: abandoned test copies of the relay, its replaced executables, and its cached tool
 * list if the relay is no longer installed. A file that is in use is left for a later run.
 */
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
