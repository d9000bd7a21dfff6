/**
 * The result of checking an assumption. `broken` says what happened in place of the assumed behaviour, and `untried`
 * says why the check could not run on this computer.
 */
export type Outcome = 'held' | { readonly broken: string } | { readonly untried: string };

/** Something that the code relies on, and that no test can try on the real thing. */
export interface Assumption {
  readonly claim: string;
  readonly check: () => Outcome | Promise<Outcome>;
}

export function heldIf(isTrue: unknown, otherwise: string): Outcome {
  return isTrue ? 'held' : { broken: otherwise };
}
