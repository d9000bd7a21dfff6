/** The general explanation of a refusal code, finding id or symptom, independent of any computer's state. */
export interface Explanation {
  readonly title: string;
  readonly meaning: string;
  /** What the author should do. A second line is a second step. */
  readonly action: string;
}

/** Builds explanations by id. `cli` formats one of our commands as this user would type it: `cli('doctor --fix')`. */
export type Explanations<Id extends string> = (cli: (args: string) => string) => Readonly<Record<Id, Explanation>>;
