import { renameSync, unlinkSync, writeFileSync } from 'node:fs';
import { readText } from './files.ts';
import type { Host } from './host.ts';
import { beside, copyState, RELAY_FILE_NAMES, relayCopy } from './relay-copy.ts';
import { unlessSystemError } from './system-error.ts';

// Our relay (a stdio MCP server that forwards to Studio) caches Studio's tool list, so that it can list the tools while
// Studio is closed. The cache is kept only beside an installed relay or in the Claude Desktop extension.

const SAVED_TOOLS_NAME = 'narraleaf.tools.json';

export function readSavedTools(host: Host): string | undefined {
  const file = savedToolsFile(host);
  return file && readText(host.files, file);
}

/**
 * Caches Studio's tool list on disk. The write is atomic, because several processes may save at once. File system
 * errors are ignored, since the program works without this cache.
 */
export function saveTools(host: Host, text: string): void {
  const file = savedToolsFile(host);
  if (!file) return;
  const temporary = `${file}.${process.pid}.tmp`;
  const isSaved = unlessSystemError(() => {
    writeFileSync(temporary, text, { mode: 0o600 });
    renameSync(temporary, file);
    return true;
  });
  if (!isSaved) unlessSystemError(() => unlinkSync(temporary));
}

export function isSavedTools(name: string): boolean {
  return name.startsWith(SAVED_TOOLS_NAME);
}

function savedToolsFile(host: Host): string | undefined {
  // The cache's folder is derived from this program's own path, because an agent app may start us without HOME set.
  const { source, node } = relayCopy(host);
  const started = node === undefined ? source : beside(host, source, RELAY_FILE_NAMES.launcher);
  const isCopy = !['unknown', 'missing'].includes(copyState(host, started));
  return isCopy ? beside(host, source, SAVED_TOOLS_NAME) : undefined;
}
