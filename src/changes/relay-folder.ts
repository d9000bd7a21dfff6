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

// The relay is our stdio MCP server. This module handles the files in its folder that `undo` does not track: copies
// made for a test run, replaced executables, and the cached list of Studio's tools.

const TRIAL_PREFIX = '.narraleaf-trial-';
/** The age at which we delete a temporary folder for testing the relay, assuming that a killed run left it behind. */
const MAX_TRIAL_AGE_MS = 10 * 60 * 1000;

export interface TrialFile {
  readonly name: string;
  readonly bytes: Buffer;
}

/**
 * Writes the files of the relay (our stdio MCP server) to a temporary folder, runs `work` to test them, and deletes
 * them. The folder is inside the relay's install folder and the files keep their names, so security software that would
 * block the installed relay blocks the test too. Throws if the files cannot be written.
 */
export async function withTemporaryRelay<Value>(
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
