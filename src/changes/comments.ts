import { EditError } from '../config-file/edit-error.ts';
import { changeValues } from '../config-file/edit.ts';
import type { KeyPath } from '../model/json.ts';
import type { Syntax } from '../model/syntax.ts';

// Each pattern matches a string or captures a comment, so that the `//` of a URL is not taken for a comment.
const SLASH_COMMENTS = /"[^"\\]*(?:\\.[^"\\]*)*"|(\/\/.*|\/\*[^]*?\*\/)/g;
const HASH_COMMENTS = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\n]*'|(#.*)/g;

/** Whether removing the entry at `path` would take a comment with it. We write none, so it would be the author's. */
export function removalLosesComment(bytes: Buffer, syntax: Syntax, path: KeyPath): boolean {
  if (!syntax.comments) return false;
  const pattern = syntax.format === 'json' ? SLASH_COMMENTS : HASH_COMMENTS;
  const count = (content: Buffer): number =>
    [...content.toString().matchAll(pattern)].filter(([, comment]) => comment).length;
  const before = count(bytes);
  try {
    return before > 0 && count(changeValues(bytes, syntax, [{ path }])) < before;
  } catch (error) {
    // The plan reports an entry that cannot be removed.
    if (error instanceof EditError) return false;
    throw error;
  }
}
