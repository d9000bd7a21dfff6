import type * as v from 'valibot';
import type { Explanation } from '../messages/explanation.ts';
import type { ClientId, Scope } from '../model/client-id.ts';
import type { Catalog } from '../model/language.ts';
import type { Status } from '../model/status.ts';
import type { MaskableSchema } from '../model/text-kinds.ts';

export interface TextHelpers {
  /** Turns arguments such as `doctor --fix` into the whole command, as this user would type it to run our program. */
  readonly cli: (args: string) => string;
  readonly ago: (time: string) => string;
}

export interface FindingText {
  readonly summary: string;
  /** What the user should do next, one step per line. */
  readonly remedy?: string;
}

export interface FindingFields<Details, Id = string> {
  readonly id: Id;
  readonly status: Status;
  readonly clients?: readonly ClientId[];
  readonly scope?: Scope;
  readonly file?: string;
  readonly details: Details;
}

/** The input of the functions that write a finding's message. Secrets are masked. `fixable` says if a fix exists. */
export type MaskedFinding<Details> = FindingFields<Details> & { readonly fixable: boolean };

/** The schema of a finding's details. Strings are tagged, as in `text('file')` for a path, so reports can mask them. */
export type DetailsSchema = v.GenericSchema & MaskableSchema;

export interface FindingMessages<Details> {
  /** Writes a finding's message from its data alone, so that a saved report can be shown in another language. */
  readonly report: (finding: MaskedFinding<Details>, wording: TextHelpers) => FindingText;
  readonly explain: (cli: TextHelpers['cli']) => Explanation;
}

export interface FindingDefinition<Schema extends DetailsSchema> extends Catalog<
  FindingMessages<v.InferOutput<Schema>>
> {
  readonly details: Schema;
  /** Who must act on the finding. Set to `nobody` if it is not a problem, so `explain` says no action is needed. */
  readonly needs?: 'nobody';
}

export interface FindingKind<Id extends string, Schema extends DetailsSchema> {
  readonly id: Id;
  readonly definition: () => FindingDefinition<Schema>;
}

/** Declares a kind of finding. `define` is called on first use, because one run reports only a few kinds. */
export function defineFinding<const Id extends string, Schema extends DetailsSchema>(
  id: Id,
  define: () => FindingDefinition<Schema>,
): FindingKind<Id, Schema> {
  let defined: FindingDefinition<Schema> | undefined;
  return { id, definition: () => (defined ??= define()) };
}

/** Turns a list of `defineFinding` results into the union of their findings' types, each with its own `details`. */
export type FieldsOf<Kinds extends readonly unknown[], Kind = Kinds[number]> = Kind extends {
  readonly id: infer Id;
  readonly definition: () => { readonly details: infer Schema extends v.GenericSchema };
}
  ? FindingFields<v.InferOutput<Schema>, Id>
  : never;
