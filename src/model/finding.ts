import type { InferOutput } from 'valibot';
import type { ClientId, Scope } from './client-id.ts';
import type { Fix } from './edit.ts';
import type { findingDetails } from './findings/details.ts';

export const STATUSES = ['ok', 'note', 'warn', 'fail', 'skipped'] as const;

export type Status = (typeof STATUSES)[number];
export type FindingId = keyof typeof findingDetails;
export type DetailsOf<Id extends FindingId> = InferOutput<(typeof findingDetails)[Id]>;

export interface FindingOf<Id extends FindingId> {
  readonly id: Id;
  readonly status: Status;
  readonly clients?: readonly ClientId[];
  readonly scope?: Scope;
  readonly file?: string;
  readonly details: DetailsOf<Id>;
  /** What `--fix` would do. A report shows only whether there is one. */
  readonly fix?: Fix;
}

export type Finding<Id extends FindingId = FindingId> = { [Each in Id]: FindingOf<Each> }[Id];
