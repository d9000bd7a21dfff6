import { readContent } from './disk.ts';
import { problemOf, type Problem } from './problem.ts';
import { swapContent } from './replace-file.ts';

/**
 * Saves a file that is the author's from then on. It is left out of the journal, so neither `undo` nor `uninstall` ever
 * deletes it. A file with other content is never replaced. Gives why the file could not be saved, if it could not.
 */
export async function saveForAuthor(file: string, bytes: Buffer): Promise<Problem | undefined> {
  try {
    if (!readContent(file)?.equals(bytes)) await swapContent(file, undefined, bytes);
    return undefined;
  } catch (error) {
    return problemOf(error);
  }
}
