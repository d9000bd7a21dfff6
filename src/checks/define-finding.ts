import type * as v from 'valibot';
import type { Explanation } from '../messages/explanation.ts';
import type { ClientId, Scope } from '../model/client-id.ts';
import type { Catalog } from '../model/language.ts';
import type { Status } from '../model/status.ts';
import type { Declared } from '../model/text-kinds.ts';

/** The helpers that a finding's text may use. */
export interface Wording {
  /** Spells one of our commands the way this run was started: `cli('doctor --fix')`. */
  readonly cli: (args: string) => string;
  /** Describes an ISO time relative to the report's time: "2 hours ago". */
  readonly ago: (time: string) => string;
}

export interface FindingText {
  readonly summary: string;
  /** What the user should do next, one step per line. */
  readonly remedy?: string;
}

/** The fields of a finding that appear in a report. */
export interface FindingFields<Details, Id = string> {
  readonly id: Id;
  readonly status: Status;
  readonly clients?: readonly ClientId[];
  readonly scope?: Scope;
  readonly file?: string;
  readonly details: Details;
}

/** A finding as passed to the function that words it: secrets masked, and a `fixable` flag instead of the fix. */
export type Told<Details> = FindingFields<Details> & { readonly fixable: boolean };

/** The schema of a finding's details. Each string must declare its kind (file, host…), so that reports can mask it. */
export type DetailsSchema = v.GenericSchema & Declared;

export interface FindingWords<Details> {
  /** Words the finding from its data alone, so that a saved report can be shown again in another language. */
  readonly report: (finding: Told<Details>, wording: Wording) => FindingText;
  readonly explain: (cli: Wording['cli']) => Explanation;
}

/** One kind of finding: its texts, and the `details` schema that gives its type, validation and JSON Schema. */
export interface FindingDefinition<Schema extends DetailsSchema> extends Catalog<FindingWords<v.InferOutput<Schema>>> {
  readonly details: Schema;
  /** Set on a finding that is good news and asks nothing of the author. */
  readonly needs?: 'nobody';
}

export interface FindingKind<Id extends string, Schema extends DetailsSchema> {
  readonly id: Id;
  readonly definition: () => FindingDefinition<Schema>;
}

/** Declares a finding. The definition is built lazily, because a run reports only a few of the ids. */
export function defineFinding<const Id extends string, Schema extends DetailsSchema>(
  id: Id,
  define: () => FindingDefinition<Schema>,
): FindingKind<Id, Schema> {
  let defined: FindingDefinition<Schema> | undefined;
  return { id, definition: () => (defined ??= define()) };
}

/** The type of a finding of any of these kinds, limited to the fields that appear in a report. */
export type FieldsOf<Kinds extends readonly unknown[], Kind = Kinds[number]> = Kind extends {
  readonly id: infer Id;
  readonly definition: () => { readonly details: infer Schema extends v.GenericSchema };
}
  ? FindingFields<v.InferOutput<Schema>, Id>
  : never;
