export const EXIT = { ok: 0, failed: 1, usage: 2, inconclusive: 3, interrupted: 130 } as const;

export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

/** An error that the user can act on. Its message names the cause and the next step, in the user's language. */
export class UserError extends Error {
  readonly code: string;
  readonly exit: ExitStatus;

  constructor(code: string, message: string, exit: ExitStatus = EXIT.failed) {
    super(message);
    this.code = code;
    this.exit = exit;
  }
}
