import type { ClientId, Scope } from './client-id.ts';
import type { KeyPath } from './json.ts';
import type { Secret } from './secret.ts';
import type { Syntax } from './syntax.ts';

export interface EditTarget {
  readonly file: string;
  readonly syntax: Syntax;
  /** Whose file this is: a client's id, or `studio`. Studio's file may be written only while Studio is not running. */
  readonly owner: string;
  readonly scope?: Scope;
  /** The lock folder that the file's owner creates while it writes the file. */
  readonly lock?: string;
  /** True when the owning app keeps a marker file in its lock folder, and treats an empty folder as unlocked. */
  readonly marksLock?: boolean;
}

/** Any file that may be changed. Only a config file has a syntax. */
export type FileTarget = Omit<EditTarget, 'syntax'>;

/** The `owner` value for this program's own files, such as the installed copy of the relay. */
export const OWN_FILES = 'narraleaf';

/** JSON in which a token stays a `Secret` until the moment it is written. */
export type EditValue = null | boolean | number | string | Secret | readonly EditValue[] | EditObject;

export interface EditObject {
  readonly [key: string]: EditValue;
}

/** A client's own CLI command for a change. If the command is missing or has no effect, the file is edited directly. */
export interface OwnCommand {
  readonly program: string;
  readonly args: readonly string[];
  readonly folder: string;
}

export type Edit = ConfigEdit | FileEdit;

/**
 * Writes or deletes a whole file, never through a symlink. `isNeeded` means that config entries depend on the file, so
 * it is written before them and deleted after them.
 */
export type FileEdit = { readonly target: FileTarget; readonly isNeeded?: boolean } & (
  | { readonly kind: 'copy'; readonly bytes: Buffer; readonly executable?: boolean; readonly evenIfSame?: boolean }
  /** Deletes the file, and any parent folders left empty, up to and including `within`. */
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
   * `renamedTo` makes the removal a rename: the entry's text is kept under that sibling key, which the same plan sets.
   */
  | { readonly kind: 'remove'; readonly path: KeyPath; readonly command?: OwnCommand; readonly renamedTo?: string }
  /** Repairs the file's syntax. `encoding` is the Windows code page, such as `CP932`, to convert the file from. */
  | { readonly kind: 'mend'; readonly encoding?: string }
);

/** A question that the user must answer in person, even with `--yes`. Declining an `optional` one is no failure. */
export type Consent = { readonly optional?: boolean } & (
  | { readonly kind: 'shared-file'; readonly file: string }
  /** Consent to change a server that has Studio's name but points at another computer. */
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

export type Fix =
  | { readonly kind: 'edit'; readonly edits: readonly Edit[]; readonly consent?: Consent }
  /** Moves Studio to another port. `byAuthor`: Studio may be running, so the user must enter the port in Studio. */
  | { readonly kind: 'move-port'; readonly byAuthor?: boolean };

/**
 * What a repair needs besides `--fix --yes`: an answer at a prompt, or a manual edit. `stdio` and `relay` occur only in
 * reports that version 0.2.0 saved, where they mean `--transport`.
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
