import { join } from 'node:path';
import { EditError } from '../config-file/edit-error.ts';
import { changeValues } from '../config-file/edit.ts';
import { decode } from '../config-file/encoding.ts';
import { mendConfig } from '../config-file/mend.ts';
import type { KeyPath } from '../model/json.ts';
import type { Syntax } from '../model/syntax.ts';
import { diskFiles } from '../platform/files.ts';
import { hasKnownSyntax, type Write } from './journal/record.ts';

// Each pattern matches a string or captures a comment, so that the `//` of a URL is not taken for a comment.
const SLASH_COMMENTS = /"[^"\\]*(?:\\.[^"\\]*)*"|(\/\/.*|\/\*[^]*?\*\/)/g;
const HASH_COMMENTS = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\n]*'|(#.*)/g;

/** Whether removing the setting at `path` would delete a comment. Any comment is the user's, as we write none. */
export function removalLosesComment(bytes: Buffer, syntax: Syntax, path: KeyPath): boolean {
  return commentsOfEntry(bytes, syntax, path).length > 0;
}

/**
 * Reads the backup of an earlier write to a config file, and lists the comments that the write may have deleted. That
 * is every comment if the write stripped comments to repair the syntax, or else those in the changed server entries.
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
    // The surviving comments keep their order, so one pass can match them against the original list.
    let paired = 0;
    return all.filter((comment) => {
      const stays = comment === staying[paired];
      if (stays) paired++;
      return !stays;
    });
  } catch (error) {
    // An entry that cannot be removed loses no comments. That failure is reported when the removal is planned.
    if (error instanceof EditError) return [];
    throw error;
  }
}
