import { isSystemError } from './files.ts';

/** Runs a system call, and returns undefined if the system refuses it. Any other error is a bug, and is rethrown. */
export function unlessSystemError<Value>(call: () => Value): Value | undefined {
  try {
    return call();
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return undefined;
  }
}
