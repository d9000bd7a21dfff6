import type { ClientId, Scope } from './client-id.ts';
import type { KeyPath } from './json.ts';
import type { Secret } from './secret.ts';
import type { Syntax } from './syntax.ts';

export interface EditTarget {
  readonly file: string;
  readonly syntax: Syntax;
  /** The id of the agent app that owns the file, or `studio`. Studio's file is written only while Studio is closed. */
  readonly owner: string;
  readonly scope?: Scope;
  /** The path of this config file's lock: a folder that the agent app creates while it writes the file. */
  readonly lock?: string;
  /** True if we must put a file in the `lock` folder while we hold the lock. Cline ignores an empty lock folder. */
  readonly marksLock?: boolean;
}

export type FileTarget = Omit<EditTarget, 'syntax'>;

export const OWN_FILES = 'narraleaf';

/** A JSON value to write to a config file. Access tokens in it stay wrapped in `Secret` until they are written. */
export type EditValue = null | boolean | number | string | Secret | readonly EditValue[] | EditObject;

export interface EditObject {
  readonly [key: string]: EditValue;
}

/**
 * An agent app's CLI command that edits the app's config, such as `claude mcp remove`. If the command is missing or has
 * no effect, we edit the file ourselves.
 */
export interface ClientCommand {
  readonly program: string;
  readonly args: readonly string[];
  readonly folder: string;
}

export type Edit = ConfigEdit | FileEdit;

/**
 * An edit that writes or deletes a whole file, never through a symlink. `isNeeded` marks a file that server entries
 * depend on, such as our relay. That file is written before the config edits, or deleted after them.
 */
export type FileEdit = { readonly target: FileTarget; readonly isNeeded?: boolean } & (
  | { readonly kind: 'copy'; readonly bytes: Buffer; readonly executable?: boolean; readonly evenIfSame?: boolean }
  /** Deletes the file. Parent folders left empty are deleted too, up to and including the folder `within`. */
  | { readonly kind: 'discard'; readonly within?: string }
);

/** An edit inside a config file. `path` is the key path of a whole server entry, or of one of Studio's settings. */
export type ConfigEdit = {
  readonly target: EditTarget;
  /** The reason to show the user, for an edit whose purpose is not clear from its diff. */
  readonly purpose?: 'pre-approve' | 'lift-rule' | 'start-wait' | 'take-back';
} & (
  | { readonly kind: 'set'; readonly path: KeyPath; readonly value: EditValue }
  /**
   * Removes the key at `path`. If a `set` edit in the same batch creates the key `renamedTo`, the two edits are applied
   * as one rename, which keeps the value's comments and formatting.
   */
  | { readonly kind: 'remove'; readonly path: KeyPath; readonly command?: ClientCommand; readonly renamedTo?: string }
  /** Repairs the file's syntax. `encoding` is the Windows code page, such as `CP932`, to convert the file from. */
  | { readonly kind: 'mend'; readonly encoding?: string }
);

/** A question to ask the user before an edit, even with `--yes`. Declining an `optional` one is not an error. */
export type Consent = { readonly optional?: boolean } & (
  | { readonly kind: 'shared-file'; readonly file: string }
  /** Asks before changing an MCP server entry that is named like Studio's entry but points at another computer. */
  | { readonly kind: 'namesake'; readonly file: string }
  | { readonly kind: 'inline-token'; readonly client: ClientId; readonly source: string }
  | {
      readonly kind: 'lift-rule';
      readonly client: ClientId;
      readonly file: string;
      readonly key: string;
      readonly value?: string;
    }
  | { readonly kind: 'pre-approve'; readonly client: ClientId }
);

export type EditFix = { readonly kind: 'edit'; readonly edits: readonly Edit[]; readonly consent?: Consent };

export type Fix =
  | EditFix
  /** Changes Studio's port. If Studio may be running, `byAuthor` is true: the user must change the port by hand. */
  | { readonly kind: 'move-port'; readonly byAuthor?: boolean };

/**
 * Why `doctor --fix --yes` cannot make a repair by itself: the user must `answer` a prompt or `hand-edit` a file. The
 * values `stdio` and `relay` appear only in reports saved by version 0.2.0.
 */
export const FIX_NEEDS = ['stdio', 'relay', 'answer', 'hand-edit'] as const;
export type FixNeed = (typeof FIX_NEEDS)[number];

export function fixNeedOf(fix: Fix): FixNeed | undefined {
  if (fix.kind === 'move-port') return fix.byAuthor ? 'answer' : undefined;
  return fix.consent && 'answer';
}

export function isFileEdit<Each extends Edit>(edit: Each): edit is Each & FileEdit {
  return edit.kind === 'copy' || edit.kind === 'discard';
}
