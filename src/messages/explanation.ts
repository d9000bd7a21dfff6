/** What a code, a finding id or a symptom means in general, with no machine in view. */
export interface Explanation {
  readonly title: string;
  readonly meaning: string;
  /** What the author should do. A second line is a second step. */
  readonly action: string;
}

/** `cli` spells one of our commands the way this run was started: `cli('doctor --fix')`. */
export type Explanations<Id extends string> = (cli: (args: string) => string) => Readonly<Record<Id, Explanation>>;
