import fs from 'node:fs';
import path from 'node:path';
import { diskFiles } from '../platform/files.ts';
import type { Host } from '../platform/host.ts';
import { relayCopy, relayFolder, type CopyProblem } from '../platform/relay-copy.ts';
import { removePath } from '../platform/remove.ts';
import { unlessSystemError } from '../platform/system-error.ts';
import { writeProblem } from './apply.ts';
import { createFolders, removeEmptyFolders } from './disk.ts';

// A marker file records that `narraleaf relay` failed to start when tested, perhaps blocked by security software. Plain
// `doctor` does not run that test, so it reads the marker to avoid suggesting a fix that needs the relay.

export function recordTrial(host: Host, { failed }: { readonly failed: boolean }): void {
  const marker = markerFile(host);
  const folder = relayFolder(host);
  unlessSystemError(() => {
    if (failed) {
      createFolders(folder);
      fs.writeFileSync(marker, '');
    } else if (diskFiles.info(marker)) {
      removePath(marker);
      removeEmptyFolders([path.dirname(folder), folder]);
    }
  });
}

export function expectedTrialProblem(host: Host): CopyProblem | undefined {
  const modifiedAt = (file: string): number => diskFiles.info(file)?.modified.getTime() ?? 0;
  // Return `blocked` if the marker file shows that a test run of the relay failed. Ignore the marker if the relay was
  // installed after it, because the relay is installed only after it passes a test run.
  if (modifiedAt(markerFile(host)) > modifiedAt(relayCopy(host).file)) return 'blocked';
  const canWrite = writeProblem(markerFile(host)) === undefined;
  const isFolderOrAbsent = (diskFiles.info(relayFolder(host))?.kind ?? 'folder') === 'folder';
  return diskFiles.info(relayCopy(host).file) || (canWrite && isFolderOrAbsent) ? undefined : 'not-written';
}

function markerFile(host: Host): string {
  return path.join(relayFolder(host), 'narraleaf.trial-failed');
}
