import { renameSync, unlinkSync, writeFileSync } from 'node:fs';
import { readText } from './files.ts';
import type { Host } from './host.ts';
import { beside, copyState, PACKAGE_COPY, relayCopy } from './relay-copy.ts';
import { unlessSystemError } from './system-error.ts';

// The relay's copy, and an unpacked narraleaf.mcpb, keep Studio's last tool list beside themselves.
// A relay that runs from anywhere else writes nothing.

const SAVED_TOOLS_NAME = 'narraleaf.tools.json';

export function readSavedTools(host: Host): string | undefined {
  const file = savedToolsFile(host);
  return file && readText(host.files, file);
}

/** The list is only a fallback, so a folder that cannot be written is no error. Several relays may save at once. */
export function saveTools(host: Host, text: string): void {
  const file = savedToolsFile(host);
  if (!file) return;
  const temporary = `${file}.${process.pid}.tmp`;
  unlessSystemError(() => {
    try {
      writeFileSync(temporary, text, { mode: 0o600 });
      renameSync(temporary, file);
    } catch {
      unlinkSync(temporary);
    }
  });
}

/** Whether a file with this name is the saved list, or the temporary file of a relay that was killed while it saved. */
export function isSavedTools(name: string): boolean {
  return name.startsWith(SAVED_TOOLS_NAME);
}

function savedToolsFile(host: Host): string | undefined {
  // The path comes from the running file, since an app may start the relay without the variables that locate its folder.
  const { source, node } = relayCopy(host);
  const started = node === undefined ? source : beside(host, source, PACKAGE_COPY.launcher);
  const isCopy = !['unknown', 'missing'].includes(copyState(host, started));
  return isCopy ? beside(host, source, SAVED_TOOLS_NAME) : undefined;
}
