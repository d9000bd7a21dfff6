export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

export function isSystemError(error: unknown): boolean {
  return error instanceof Error && ('syscall' in error || /^E[A-Z\d]+$/.test(errorCode(error) ?? ''));
}

/** Runs a system call, and returns undefined if the system refuses it. Any other error is a bug, and is rethrown. */
export function unlessSystemError<Value>(call: () => Value): Value | undefined {
  try {
    return call();
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return undefined;
  }
}
