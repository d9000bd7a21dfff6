import { digestOf } from '../../changes/journal/record.ts';
import { OWN_FILES, type FileEdit } from '../../model/edit.ts';
import type { Host } from '../../platform/host.ts';
import { ownDataDir, pathsOf } from '../../platform/paths.ts';

/** The user's own text that was once in `file`, and that would be lost when the undo journal is deleted. */
export interface AuthorsText {
  readonly file: string;
  readonly bytes: Buffer;
}

/** Plans saving the text in a folder that we never delete. The file name has a content hash, so nothing is replaced. */
export function saveTextEdit(host: Host, { file, bytes }: AuthorsText): FileEdit {
  const paths = pathsOf(host);
  const name = `${digestOf(bytes)?.slice(0, 12)}-${paths.basename(file)}`;
  return { kind: 'copy', target: { file: paths.join(ownDataDir(host), 'kept', name), owner: OWN_FILES }, bytes };
}
