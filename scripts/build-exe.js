// Makes one self-contained executable and its archive under release/: for this system, or with --windows for Windows.
import path from 'node:path';
import { parseArgs } from 'node:util';
import { writeArchive } from './exe/archive.js';
import { writeExecutable } from './exe/executable.js';
import { thisSystem, windowsFromLinux } from './exe/target.js';

try {
  const { windows } = parseArgs({ options: { windows: { type: 'boolean' } } }).values;
  const target = windows && process.platform !== 'win32' ? await windowsFromLinux() : thisSystem();
  process.stderr.write(`Making ${path.basename(target.executable)}...\n`);
  await writeExecutable(target);
  writeArchive(target);
  for (const file of [target.executable, target.archive, target.checksum]) console.log(path.relative('.', file));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
