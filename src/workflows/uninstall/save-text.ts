import { digestOf } from '../../changes/journal/record.ts';
import { OWN_FILES, type FileEdit } from '../../model/edit.ts';
import type { Host } from '../../platform/host.ts';
import { ownDataDir, pathsOf } from '../../platform/paths.ts';

export interface AuthorsText {
  readonly file: string;
  readonly bytes: Buffer;
}

/**
 * Returns an edit that backs up text the user wrote, such as a config comment that we are removing. It goes to the
 * `kept` folder in our data folder, which we never delete. A hash in the file name protects earlier backups.
 */
export function saveTextEdit(host: Host, { file, bytes }: AuthorsText): FileEdit {
  const paths = pathsOf(host);
  const name = `${digestOf(bytes)?.slice(0, 12)}-${paths.basename(file)}`;
  return { kind: 'copy', target: { file: paths.join(ownDataDir(host), 'kept', name), owner: OWN_FILES }, bytes };
}
