import { digestOf } from '../../changes/journal/record.ts';
import { OWN_FILES, type FileEdit } from '../../model/edit.ts';
import type { Host } from '../../platform/host.ts';
import { ownDataDir, pathsOf } from '../../platform/paths.ts';

export interface AuthorsText {
  readonly file: string;
  readonly bytes: Buffer;
}

/**
 * Returns the edit that saves text written by the user, such as a comment that we removed, in our `kept` folder. We
 * never delete that folder. A hash in the file name avoids overwriting text saved earlier.
 */
export function saveTextEdit(host: Host, { file, bytes }: AuthorsText): FileEdit {
  const paths = pathsOf(host);
  const name = `${digestOf(bytes)?.slice(0, 12)}-${paths.basename(file)}`;
  return { kind: 'copy', target: { file: paths.join(ownDataDir(host), 'kept', name), owner: OWN_FILES }, bytes };
}
