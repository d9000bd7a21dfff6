import type { Fix } from '../model/edit.ts';
import type { Check, Found, Stages } from './check.ts';
import { CHECKS } from './index.ts';

type Kind = (typeof CHECKS)[number]['findings'][number];

export type FindingId = Kind['id'];

/** The result of a check. src/repairs adds `fix`, the edits that would repair the problem. */
export type Finding<Id extends FindingId = FindingId> = Extract<Found<Kind[]>, { readonly id: Id }> & {
  readonly fix?: Fix;
  /** True if we offer no automatic fix because we cannot edit the config file safely. */
  readonly needsHandEdit?: boolean;
};

const KINDS = new Map(CHECKS.flatMap(({ findings }): readonly Kind[] => findings).map((kind) => [kind.id, kind]));

export const FINDING_IDS: readonly FindingId[] = [...KINDS.keys()];

export function isFindingId(id: string): id is FindingId {
  return KINDS.has(id as FindingId);
}

export function definitionOf(id: FindingId): ReturnType<Kind['definition']> {
  const kind = KINDS.get(id);
  if (!kind) throw new RangeError('No finding has this id');
  return kind.definition();
}

export function checksAt<Stage extends keyof Stages<Finding>>(stage: Stage): Stages<Finding>[Stage][] {
  return CHECKS.flatMap((check: Check<Finding>) => (check[stage] ?? []) as Stages<Finding>[Stage][]);
}
