import type { FindingId, FindingOf } from '../model/finding.ts';

/** What a message may know besides its finding. */
export interface Wording {
  /** Spells one of our commands the way this run was started: `cli('doctor --fix')`. */
  readonly cli: (args: string) => string;
  /** How long before the report an ISO time was: "2 hours ago". */
  readonly ago: (time: string) => string;
}

export interface FindingText {
  readonly summary: string;
  /** The next step. A second line is a second step. */
  readonly remedy?: string;
}

/** A finding as a report holds it: masked, and with its fix reduced to a flag. */
export type Told<Id extends FindingId> = Omit<FindingOf<Id>, 'fix'> & { readonly fixable: boolean };

/** Texts use nothing but the finding, so that a saved report can be told again in another language. */
export type FindingTexts<Id extends FindingId> = {
  readonly [Each in Id]: (finding: Told<Each>, wording: Wording) => FindingText;
};
