import { join } from 'node:path';
import { EditError } from '../config-file/edit-error.ts';
import { changeValues } from '../config-file/edit.ts';
import { decode } from '../config-file/encoding.ts';
import { mendConfig } from '../config-file/mend.ts';
import type { KeyPath } from '../model/json.ts';
import type { Syntax } from '../model/syntax.ts';
import { diskFiles } from '../platform/files.ts';
import { hasKnownSyntax, type Write } from './journal/record.ts';

// These regexes capture the comments in a config file. They also match quoted strings, without capturing them, so that
// the `//` in "http://..." is not taken for a comment.
const SLASH_COMMENTS = /"[^"\\]*(?:\\.[^"\\]*)*"|(\/\/.*|\/\*[^]*?\*\/)/g;
const HASH_COMMENTS = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\n]*'|(#.*)/g;

export function removalLosesComment(bytes: Buffer, syntax: Syntax, path: KeyPath): boolean {
  return commentsOfEntry(bytes, syntax, path).length > 0;
}

/**
 * Reads a config file's backup to list the user's comments that our write may have deleted. These are the comments
 * inside the server entries that we changed, or all comments if we stripped them to repair the syntax.
 */
export function commentsMaybeLost(journal: string, { target, backup, mended, entries }: Write): string[] {
  if (!backup || !hasKnownSyntax(target) || !(mended || target.syntax.comments)) return [];
  const { syntax } = target;
  const read = diskFiles.read(join(journal, backup));
  if (read.kind !== 'file') return [];
  const mend = mended ? mendConfig(read.bytes, syntax) : undefined;
  if (mend?.mends.some(({ cause }) => cause === 'comment')) return commentsIn(read.bytes, syntax);
  return entries.flatMap(({ path, before }) =>
    before === undefined ? [] : commentsOfEntry(mend?.bytes ?? read.bytes, syntax, path),
  );
}

export function commentsIn(bytes: Buffer, { format }: Syntax): string[] {
  const matches = (decode(bytes).text ?? bytes.toString()).matchAll(format === 'json' ? SLASH_COMMENTS : HASH_COMMENTS);
  return [...matches].flatMap(([, comment]) => comment ?? []);
}

function commentsOfEntry(bytes: Buffer, syntax: Syntax, path: KeyPath): string[] {
  const all = syntax.comments ? commentsIn(bytes, syntax) : [];
  if (all.length === 0) return [];
  try {
    const staying = commentsIn(changeValues(bytes, syntax, [{ path }]), syntax);
    // Find the entry's comments: those that are in the file now, but not in a copy with the entry removed.
    let paired = 0;
    return all.filter((comment) => {
      const stays = comment === staying[paired];
      if (stays) paired++;
      return !stays;
    });
  } catch (error) {
    // If the entry cannot be removed, no comments will be lost. The error is reported when the edit is planned.
    if (error instanceof EditError) return [];
    throw error;
  }
}
