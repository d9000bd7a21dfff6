/** The text that the `explain` command prints for an error code or problem. It is the same on every computer. */
export interface Explanation {
  readonly title: string;
  readonly meaning: string;
  readonly action: string;
}

/** Builds explanations by id. `cli` formats one of our commands as this user would type it: `cli('doctor --fix')`. */
export type Explanations<Id extends string> = (cli: (args: string) => string) => Readonly<Record<Id, Explanation>>;
