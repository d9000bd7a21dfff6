import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { NOTICES_FILE } from '../build/notices.js';
import { root } from '../root.js';

const UNIX = 3;

/**
 * Writes the archive that people download, and its checksum as `sha256sum --check` reads it.
 * @param {import('./target.js').Target} target
 */
export function writeArchive({ platform, name, executable, nodeLicence, archive, checksum }) {
  const program = path.basename(executable);
  const files = {
    [program]: entry(fs.readFileSync(executable), 0o755),
    'README.txt': entry(guide(), 0o644),
    'NODE-LICENSE.txt': entry(fs.readFileSync(nodeLicence), 0o644),
    [path.basename(NOTICES_FILE)]: entry(fs.readFileSync(NOTICES_FILE), 0o644),
  };
  // Finder opens a .command file in Terminal on a double click.
  if (platform === 'darwin') {
    files['narraleaf.command'] = entry(Buffer.from(`#!/bin/sh\nexec "$(dirname "$0")/${program}" "$@"\n`), 0o755);
  }

  const zip = zipSync(Object.fromEntries(Object.entries(files).map(([file, data]) => [`${name}/${file}`, data])));
  fs.writeFileSync(archive, zip);
  fs.writeFileSync(checksum, `${createHash('sha256').update(zip).digest('hex')}  ${path.basename(archive)}\n`);
}

/** Returns docs/guide.txt with a BOM and CRLF. Old Notepad needs those to show Japanese, Chinese and line breaks. */
function guide() {
  const text = fs.readFileSync(path.join(root, 'docs/guide.txt'), 'utf8');
  return Buffer.from(`\uFEFF${text.replaceAll(/\r?\n/g, '\r\n')}`);
}

/**
 * Builds a zip entry for a regular file. Zip stores the Unix file type and mode in the upper 16 bits of `attrs`.
 * @param {Buffer} bytes
 * @param {number} mode
 * @returns {[Uint8Array, import('fflate').ZipOptions]}
 */
function entry(bytes, mode) {
  return [bytes, { os: UNIX, attrs: (0o100000 + mode) * 2 ** 16 }];
}
