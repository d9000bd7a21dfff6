/** The general explanation of a refusal code, finding id or symptom, independent of any computer's state. */
export interface Explanation {
  readonly title: string;
  readonly meaning: string;
  /** What the user should do, one step a line. */
  readonly action: string;
}

/** Builds explanations by id. `cli` formats one of our commands as this user would type it: `cli('doctor --fix')`. */
export type Explanations<Id extends string> = (cli: (args: string) => string) => Readonly<Record<Id, Explanation>>;
