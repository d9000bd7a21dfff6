import { digestOf } from '../../changes/journal/record.ts';
import { OWN_FILES, type FileEdit } from '../../model/edit.ts';
import type { Host } from '../../platform/host.ts';
import { ownDataDir, pathsOf } from '../../platform/paths.ts';

export interface AuthorsText {
  readonly file: string;
  readonly bytes: Buffer;
}

/**
 * Rescues the user's text, such as a comment that we removed, into our `kept` folder, which is never deleted. The hash
 * in the file name keeps it from replacing other rescued text.
 */
export function saveTextEdit(host: Host, { file, bytes }: AuthorsText): FileEdit {
  const paths = pathsOf(host);
  const name = `${digestOf(bytes)?.slice(0, 12)}-${paths.basename(file)}`;
  return { kind: 'copy', target: { file: paths.join(ownDataDir(host), 'kept', name), owner: OWN_FILES }, bytes };
}
