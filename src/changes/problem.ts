import type { DamageCause } from '../model/damage.ts';
import { errorCode, isSystemError } from '../platform/system-error.ts';

/** Why a file was not changed. These are the `error.code` values of a change in JSON output. */
export type Problem =
  | 'read-only'
  | 'permission'
  | 'disk-full'
  | 'locked'
  | 'journal-locked'
  | 'io'
  | 'no-backup'
  | 'unreadable'
  | 'not-editable'
  | 'changed-meanwhile'
  | 'not-verified'
  | 'studio-running'
  | 'held-back'
  | 'entry-changed';

/** Why a config file cannot be edited: it is damaged, or Studio's entry cannot be changed without touching others. */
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

/** Returns the problem code for a failed write. Rethrows a programming error, so it is not taken for a disk fault. */
export function problemOf(error: unknown): Problem {
  rethrowBug(error);
  return error instanceof ChangeError ? error.problem : (SYSTEM_PROBLEMS[errorCode(error) ?? ''] ?? 'io');
}

export function rethrowBug(error: unknown): void {
  if (!(error instanceof ChangeError) && !isSystemError(error)) throw error;
}
