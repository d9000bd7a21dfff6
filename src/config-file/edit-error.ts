const REASONS = {
  unreadable: 'The file cannot be read',
  'not-an-object': 'A value that is not an object stands in the way',
  unwritable: 'The format has no way to write the value',
  mismatch: 'The edited file would not hold what was meant',
  anchor: 'The value has an anchor, and an alias uses it elsewhere',
  alias: 'The value is an alias of one elsewhere',
  'merge-key': 'The value takes members from one elsewhere',
} as const;

/** Thrown when a config file cannot be edited safely. The message never quotes the file, which may hold secrets. */
export class EditError extends Error {
  readonly reason: keyof typeof REASONS;

  constructor(reason: keyof typeof REASONS) {
    super(REASONS[reason]);
    this.name = 'EditError';
    this.reason = reason;
  }
}
