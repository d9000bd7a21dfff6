import fs from 'node:fs';
import path from 'node:path';
import { diskFiles } from '../platform/files.ts';
import type { Host } from '../platform/host.ts';
import { relayCopy, relayFolder, type CopyProblem } from '../platform/relay-copy.ts';
import { removePath } from '../platform/remove.ts';
import { unlessSystemError } from '../platform/system-error.ts';
import { writeProblem } from './apply.ts';
import { createFolders, removeEmptyFolders } from './disk.ts';

// Plain `doctor` never starts the relay's copy, so it cannot find out that security software blocks the copy. A failed
// trial therefore leaves an empty marker file, which stops `doctor` from telling an agent to run the same `--fix` for ever.

/** Writes the marker if the trial of the relay's copy failed, and deletes it if the trial passed. */
export function recordTrial(host: Host, { failed }: { readonly failed: boolean }): void {
  const marker = markerFile(host);
  if (!failed && !diskFiles.info(marker)) return;
  unlessSystemError(() => {
    if (failed) {
      createFolders(relayFolder(host));
      fs.writeFileSync(marker, '');
    } else {
      removePath(marker);
      removeEmptyFolders([path.dirname(relayFolder(host)), relayFolder(host)]);
    }
  });
}

/** How a trial of the relay's copy is expected to fail, judged without running one. Undefined if it is expected to pass. */
export function expectedTrialProblem(host: Host): CopyProblem | undefined {
  const modifiedAt = (file: string): number => diskFiles.info(file)?.modified.getTime() ?? 0;
  // A copy is installed only after it passes a trial, so a copy that is newer than the marker overrules the marker.
  if (modifiedAt(markerFile(host)) > modifiedAt(relayCopy(host).file)) return 'blocked';
  const canWrite = writeProblem(markerFile(host)) === undefined;
  const isFolderOrAbsent = (diskFiles.info(relayFolder(host))?.kind ?? 'folder') === 'folder';
  return diskFiles.info(relayCopy(host).file) || (canWrite && isFolderOrAbsent) ? undefined : 'not-written';
}

function markerFile(host: Host): string {
  return path.join(relayFolder(host), 'narraleaf.trial-failed');
}
