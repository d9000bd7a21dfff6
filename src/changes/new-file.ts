import { readContent } from './disk.ts';
import { problemOf, type Problem } from './problem.ts';
import { replaceIfUnchanged } from './replace-file.ts';

/**
 * Saves a new file that belongs to the user from then on, so neither `undo` nor `uninstall` ever deletes it. An
 * existing file with other content is never replaced. Returns the reason if the file could not be saved.
 */
export async function saveForAuthor(file: string, bytes: Buffer): Promise<Problem | undefined> {
  try {
    if (!readContent(file)?.equals(bytes)) await replaceIfUnchanged(file, undefined, bytes);
    return undefined;
  } catch (error) {
    return problemOf(error);
  }
}
