export const MENU_PAGE_SIZE = 12;

export interface Choice<Value> {
  readonly label: string;
  readonly value: Value;
  readonly checked?: boolean;
}

/** Output and prompts for the user while a command runs. Prompts may be used only when `interactive` is true. */
export interface Terminal {
  /** True when prompts are possible: stdin and stdout are terminals, and `--json` is off. */
  readonly interactive: boolean;
  /** Prints part of the result on stdout. Does nothing under `--json`. */
  readonly print: (text: string) => void;
  /** Prints a progress message on stderr. */
  readonly tell: (text: string) => void;
  readonly confirm: (question: string, preset: boolean) => Promise<boolean>;
  readonly choose: <Value>(question: string, choices: readonly Choice<Value>[]) => Promise<Value>;
  readonly pick: <Value>(question: string, choices: readonly Choice<Value>[]) => Promise<Value[]>;
  /** Polls until `seen` returns true. Resolves to false if the user skips the wait. */
  readonly waitUntil: (
    label: string,
    seen: () => Promise<boolean>,
    keys?: { readonly skipsOnEnter: boolean },
  ) => Promise<boolean>;
  /** Prints `label` and reads typed or pasted lines until Enter. */
  readonly paste: (label: string) => Promise<string>;
  /** Prints `label` and waits for any key. */
  readonly pause: (label: string) => Promise<void>;
  /** Shows a spinner once the wait is noticeable. `work` may change the label as it goes. */
  readonly busy: <Value>(label: string, work: (relabel: (label: string) => void) => Promise<Value>) => Promise<Value>;
  /** Shows a spinner while `work` blocks the thread. `work` calls `nextFrame` to keep it turning. */
  readonly busySync: (label: string, work: (nextFrame: () => void) => void) => void;
}
