import type { FileEdit, FileTarget } from '../model/edit.ts';
import type { Host } from '../platform/host.ts';
import { MAX_WHOLE_FILE_BYTES } from './disk.ts';

export function copyEdit(host: Host, source: string, target: FileTarget): (FileEdit & { kind: 'copy' }) | undefined {
  const read = host.files.read(source, MAX_WHOLE_FILE_BYTES);
  if (read.kind !== 'file') return undefined;
  return { kind: 'copy', target, bytes: read.bytes, executable: host.files.info(source)?.executable };
}
