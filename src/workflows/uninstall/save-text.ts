import { digestOf } from '../../changes/journal/record.ts';
import { OWN_FILES, type FileEdit } from '../../model/edit.ts';
import type { Host } from '../../platform/host.ts';
import { ownDataDir, pathsOf } from '../../platform/paths.ts';

/** Something that the author once had in `file`, and that would be lost with the journal. */
export interface AuthorsText {
  readonly file: string;
  readonly bytes: Buffer;
}

/** Saves the text in a folder that nothing of ours ever deletes. Its name comes from its content, so it replaces nothing. */
export function saveEdit(host: Host, { file, bytes }: AuthorsText): FileEdit {
  const paths = pathsOf(host);
  const name = `${digestOf(bytes)?.slice(0, 12)}-${paths.basename(file)}`;
  return { kind: 'copy', target: { file: paths.join(ownDataDir(host), 'kept', name), owner: OWN_FILES }, bytes };
}
