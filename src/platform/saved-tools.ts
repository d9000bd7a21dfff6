import { renameSync, unlinkSync, writeFileSync } from 'node:fs';
import { readText } from './files.ts';
import type { Host } from './host.ts';
import { beside, copyState, PACKAGE_COPY, relayCopy } from './relay-copy.ts';
import { unlessSystemError } from './system-error.ts';

// The relay (our stdio MCP server that forwards to Studio) saves Studio's latest tool list beside its own file, but
// only when it runs from its installed folder or from the Claude Desktop extension.

const SAVED_TOOLS_NAME = 'narraleaf.tools.json';

export function readSavedTools(host: Host): string | undefined {
  const file = savedToolsFile(host);
  return file && readText(host.files, file);
}

/** Saves Studio's tool list atomically, as several processes may save at once. It is a cache, so errors are ignored. */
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

/** Whether a file name is that of the cached list of Studio's tools, or of a temporary file left while saving it. */
export function isSavedTools(name: string): boolean {
  return name.startsWith(SAVED_TOOLS_NAME);
}

function savedToolsFile(host: Host): string | undefined {
  // The folder is found from the running file, since an agent app may start us without variables such as HOME.
  const { source, node } = relayCopy(host);
  const started = node === undefined ? source : beside(host, source, PACKAGE_COPY.launcher);
  const isCopy = !['unknown', 'missing'].includes(copyState(host, started));
  return isCopy ? beside(host, source, SAVED_TOOLS_NAME) : undefined;
}
