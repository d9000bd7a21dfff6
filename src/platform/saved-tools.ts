import { renameSync, unlinkSync, writeFileSync } from 'node:fs';
import { isSystemError, readText } from './files.ts';
import type { Host } from './host.ts';
import { pathsOf } from './paths.ts';
import { copyState, relayCopy } from './relay-copy.ts';

// The relay's copy keeps Studio's last tool list beside itself. A relay that runs from anywhere else writes nothing.

const SAVED_TOOLS_NAME = 'tools.json';

export function readSavedTools(host: Host): string | undefined {
  const file = savedToolsFile(host);
  return file && readText(host.files, file);
}

/** The list is only a fallback, so a folder that cannot be written is no error. Several relays may save at once. */
export function saveTools(host: Host, text: string): void {
  const file = savedToolsFile(host);
  if (!file) return;
  const temporary = `${file}.${process.pid}.tmp`;
  try {
    try {
      writeFileSync(temporary, text, { mode: 0o600 });
      renameSync(temporary, file);
    } catch {
      unlinkSync(temporary);
    }
  } catch (error) {
    if (!isSystemError(error)) throw error;
  }
}

function savedToolsFile(host: Host): string | undefined {
  const { source } = relayCopy(host);
  const isCopy = !['unknown', 'missing'].includes(copyState(host, source));
  return isCopy ? pathsOf(host).resolve(source, '..', SAVED_TOOLS_NAME) : undefined;
}
