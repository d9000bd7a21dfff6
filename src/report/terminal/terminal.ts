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
  readonly tell: (text: string) => void;
  readonly confirm: (question: string, preset: boolean) => Promise<boolean>;
  readonly choose: <Value>(question: string, choices: readonly Choice<Value>[]) => Promise<Value>;
  readonly pick: <Value>(question: string, choices: readonly Choice<Value>[]) => Promise<Value[]>;
  /** Prints `label` and polls `seen` until it is true. Resolves to false if the user presses a key to skip the wait. */
  readonly waitUntil: (
    label: string,
    seen: () => Promise<boolean>,
    keys?: { readonly skipsOnEnter: boolean },
  ) => Promise<boolean>;
  readonly paste: (label: string) => Promise<string>;
  readonly pause: (label: string) => Promise<void>;
  /** Runs `work`, with a spinner if it takes a while. `work` can call `relabel` to change the spinner's label. */
  readonly busy: <Value>(label: string, work: (relabel: (label: string) => void) => Promise<Value>) => Promise<Value>;
  /** Shows a spinner during synchronous `work`. No timer can fire then, so `work` calls `nextFrame` to animate it. */
  readonly busySync: (label: string, work: (nextFrame: () => void) => void) => void;
}
