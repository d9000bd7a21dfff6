import type { WantedEntry } from '../../repairs/connect.ts';
import type { ClientId, WritableScope } from '../../model/client-id.ts';
import { commitDraft, type Commit } from '../changing/commit.ts';
import type { ConsentOptions } from '../changing/consent.ts';
import type { Planner } from '../changing/planner.ts';
import { quotePathArgument, type Context } from '../context.ts';

export interface SetupOptions extends ConsentOptions {
  readonly clients: readonly ClientId[];
  readonly all?: boolean;
  readonly scope: WritableScope;
  readonly transport?: WantedEntry['transport'];
  readonly studio?: string;
  readonly remove?: boolean;
  readonly skills?: boolean;
  readonly print?: boolean;
  readonly copy?: boolean;
}

/** Writes the changes without asking, since running `setup` for an app is already consent to edit its config. */
export function commitSetup(context: Context, planner: Planner, { dryRun }: SetupOptions): Promise<Commit> {
  return commitDraft(context, planner.draft(), { command: 'setup', consent: 'given', dryRun });
}

export function commandOf(context: Context, ids: readonly ClientId[], options: SetupOptions): string {
  const { scope, transport, studio, remove, yes, dryRun } = options;
  const flags = [
    scope !== 'user' && `--scope ${scope}`,
    transport && `--transport ${transport}`,
    studio !== undefined && `--studio ${quotePathArgument(context, studio)}`,
    remove && '--remove',
    options.skills && '--skills',
    yes && dryRun && '--yes',
  ];
  return ['setup', ...ids, ...flags.filter(Boolean)].join(' ');
}
