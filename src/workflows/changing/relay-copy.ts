import { copyEdit } from '../../changes/whole-file.ts';
import { commandWords } from '../../clients/dialects/any.ts';
import { OWN_FILES, type Edit, type FileEdit } from '../../model/edit.ts';
import { isObject } from '../../model/json.ts';
import type { Host } from '../../platform/host.ts';
import { copyState, noteFor, relayCopy, relayFolder } from '../../platform/relay-copy.ts';

/** The line appended to a copy of the bundle. The bundle only exports `main`, so the copy has to call it. */
const CALL_MAIN = Buffer.from('\nmodule.exports.main();\n');

/** Whether any of these edits writes an entry that starts the relay's copy. */
export function needsRelayCopy(host: Host, edits: readonly Edit[]): boolean {
  const words = edits.flatMap((edit) => (edit.kind === 'set' && isObject(edit.value) ? commandWords(edit.value) : []));
  return words.some((word) => word.startsWith(relayFolder(host))) && words.includes(relayCopy(host).file);
}

/**
 * The edits that copy this program to the relay's folder, unless a newer copy is there. Undefined if the program's file
 * is unreadable.
 */
export function relayCopyEdits(host: Host): FileEdit[] | undefined {
  const { source, file, node } = relayCopy(host);
  if (copyState(host, file) === 'newer') return [];
  const copy = copyEdit(host, source, { file, owner: OWN_FILES });
  if (!copy) return undefined;
  const isWhole = node === undefined || copy.bytes.subarray(-CALL_MAIN.length).equals(CALL_MAIN);
  const bytes = isWhole ? copy.bytes : Buffer.concat([copy.bytes, CALL_MAIN]);
  const note = noteFor(file, bytes.length);
  const executable = node === undefined;
  return [
    {
      ...copy,
      bytes,
      executable,
      evenIfSame: executable && host.files.info(file)?.executable === false,
      isNeeded: true,
    },
    { kind: 'copy', target: { file: note.file, owner: OWN_FILES }, bytes: note.bytes, isNeeded: true },
  ];
}
