export const MENU_PAGE_SIZE = 12;

export interface Choice<Value> {
  readonly label: string;
  readonly value: Value;
  readonly checked?: boolean;
}

/** Output and prompts for the user while a command runs. Prompts may be used only when `interactive` is true. */
export interface Terminal {
  readonly interactive: boolean;
  readonly print: (text: string) => void;
  readonly tell: (text: string) => void;
  readonly confirm: (question: string, preset: boolean) => Promise<boolean>;
  readonly choose: <Value>(question: string, choices: readonly Choice<Value>[]) => Promise<Value>;
  readonly pick: <Value>(question: string, choices: readonly Choice<Value>[]) => Promise<Value[]>;
  readonly waitUntil: (
    label: string,
    seen: () => Promise<boolean>,
    keys?: { readonly skipsOnEnter: boolean },
  ) => Promise<boolean>;
  readonly paste: (label: string) => Promise<string>;
  readonly pause: (label: string) => Promise<void>;
  readonly busy: <Value>(label: string, work: (relabel: (label: string) => void) => Promise<Value>) => Promise<Value>;
  /** Shows a spinner during synchronous `work`. Timers cannot fire then, so `work` animates it with `nextFrame`. */
  readonly busySync: (label: string, work: (nextFrame: () => void) => void) => void;
}
