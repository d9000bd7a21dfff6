import type { Problem } from '../../changes/problem.ts';
import { CLIENT_IDS } from '../../clients/index.ts';
import type { ClientId, Scope } from '../../model/client-id.ts';
import type { KeyPath } from '../../model/json.ts';
import { SCHEMA_VERSION } from '../output.ts';

export type ChangeOutcome = 'changed' | 'unchanged' | 'needs-consent' | 'needs-author' | 'failed';

/** One change to one file, as shown to the user and in `--json` output, with secrets redacted. */
export interface ChangeView {
  readonly file: string;
  /** The agent app that the file belongs to. Absent for Studio's settings and for this program's own files. */
  readonly client?: ClientId;
  readonly own?: boolean;
  readonly scope?: Scope;
  /** Only the `undo` command uses `restore` (put back a file's backup) and `delete` (remove a file that we created). */
  readonly action: 'add' | 'update' | 'remove' | 'mend' | 'copy' | 'discard' | 'restore' | 'delete';
  readonly path?: KeyPath;
  /** The command, such as `claude mcp remove`, that makes this change if the agent app's CLI is installed. */
  readonly command?: string;
  readonly folder?: string;
  readonly summary?: readonly string[];
  readonly diff: readonly string[];
  readonly applied: boolean;
  readonly backup?: string;
  readonly error?: { readonly code: Problem; readonly message: string };
}

export interface NextStep {
  readonly who: 'author' | 'agent';
  readonly step: string;
  readonly command?: string;
}

export interface ChangesJson {
  readonly schemaVersion: typeof SCHEMA_VERSION;
  readonly outcome: ChangeOutcome;
  readonly changes: readonly ChangeView[];
  readonly restart: readonly ClientId[];
  readonly next?: NextStep;
}

export function changesJson(outcome: ChangeOutcome, changes: readonly ChangeView[], next?: NextStep): ChangesJson {
  return { schemaVersion: SCHEMA_VERSION, outcome, changes, restart: clientsToRestart(changes), ...(next && { next }) };
}

export function clientsToRestart(changes: readonly ChangeView[]): ClientId[] {
  return CLIENT_IDS.filter((id) => changes.some(({ client, applied }) => applied && client === id));
}

export function deletesFile({ action }: ChangeView): boolean {
  return action === 'discard' || action === 'delete';
}

export function relayFolderOf({ own, file }: ChangeView): string | undefined {
  return own ? /^(.*[\\/]relay)[\\/][^\\/]+$/.exec(file)?.[1] : undefined;
}
