import type { DamageCause } from '../model/damage.ts';
import { errorCode } from '../platform/files.ts';

/** Why a file was not changed. These are the `error.code` values of a change in JSON output. */
export type Problem =
  | 'read-only'
  | 'permission'
  | 'disk-full'
  | 'locked'
  | 'io'
  | 'no-backup'
  | 'unreadable'
  | 'not-editable'
  | 'changed-meanwhile'
  | 'not-verified'
  | 'studio-running'
  | 'held-back'
  | 'entry-changed';

/** Why an edit cannot be planned: the file's damage, or a layout in which our entry cannot be changed alone. */
export type EditFailure = DamageCause | 'not-editable';

export class ChangeError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem);
    this.problem = problem;
  }
}

const SYSTEM_PROBLEMS: Readonly<Record<string, Problem>> = {
  EACCES: 'permission',
  EPERM: 'permission',
  EROFS: 'read-only',
  ENOSPC: 'disk-full',
  EDQUOT: 'disk-full',
  EFBIG: 'disk-full',
  EBUSY: 'locked',
};

export function problemOf(error: unknown): Problem {
  return error instanceof ChangeError ? error.problem : (SYSTEM_PROBLEMS[errorCode(error) ?? ''] ?? 'io');
}
