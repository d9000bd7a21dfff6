/**
 * The result of checking an assumption about the real machine: it `held`, it is `broken` (with what happened instead),
 * or it is `untried` (with the reason why the check could not run).
 */
export type Outcome = 'held' | { readonly broken: string } | { readonly untried: string };

/** A behaviour of real machines that the code relies on but the test suite cannot verify, with a check for it. */
export interface Assumption {
  readonly claim: string;
  readonly check: () => Outcome | Promise<Outcome>;
}

export function heldIf(isTrue: unknown, otherwise: string): Outcome {
  return isTrue ? 'held' : { broken: otherwise };
}
