import fs from 'node:fs';
import { join } from 'node:path';
import { errorCode } from './system-error.ts';

/**
 * Deletes a file, a link or a whole folder, and throws if it still exists afterwards. Links are not followed.
 * `fs.rmSync` is avoided: on Windows, in Node.js 23 to 24.13, it crashes or deletes nothing when the path has non-ASCII
 * characters, such as a Japanese or Chinese account name (nodejs/node#56049, #61067).
 */
export function removePath(path: string): void {
  const stats = fs.lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return;
  try {
    if (stats.isDirectory()) {
      for (const name of fs.readdirSync(path)) removePath(join(path, name));
      fs.rmdirSync(path);
    } else fs.unlinkSync(path);
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
  }
  // On Windows, deleting a file that another program has open can succeed, yet leave the file until it is closed.
  if (fs.lstatSync(path, { throwIfNoEntry: false }))
    throw Object.assign(new Error(`EBUSY: still there after it was deleted, '${path}'`), { code: 'EBUSY' });
}
