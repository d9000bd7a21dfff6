import type { ExitStatus } from '../model/exit.ts';
import type { Status } from '../model/finding.ts';
import type { Language } from '../model/language.ts';

export interface Choice<Value> {
  readonly label: string;
  readonly value: Value;
  readonly checked?: boolean;
}

/** Talking to the author while a command runs. The questions may be asked only when `interactive`. */
export interface Terminal {
  /** A person is there: stdin and the output are terminals, and `--json` is off. */
  readonly interactive: boolean;
  /** Part of the result, on stdout. Dropped under `--json`. */
  readonly print: (text: string) => void;
  /** Progress, on stderr. */
  readonly tell: (text: string) => void;
  readonly confirm: (question: string, preset: boolean) => Promise<boolean>;
  readonly choose: <Value>(question: string, choices: readonly Choice<Value>[]) => Promise<Value>;
  readonly pick: <Value>(question: string, choices: readonly Choice<Value>[]) => Promise<Value[]>;
  /** Polls until `seen` is true, and gives false when the author skips the step instead. */
  readonly waitUntil: (label: string, seen: () => Promise<boolean>) => Promise<boolean>;
  /** Says `label` and waits for any key. */
  readonly pause: (label: string) => Promise<void>;
  /** Shows a spinner once the wait is noticeable. `work` may change the label as it goes. */
  readonly busy: <Value>(label: string, work: (relabel: (label: string) => void) => Promise<Value>) => Promise<Value>;
}

/** Colour and marks, as far as the output can show them. */
export interface Style {
  readonly bold: (text: string) => string;
  readonly dim: (text: string) => string;
  readonly colour: (status: Status, text: string) => string;
  readonly mark: (status: Status) => string;
  readonly arrow: string;
  /** Stands between the facts on one line. */
  readonly dot: string;
}

/** All that drawing a result needs. */
export interface View {
  readonly language: Language;
  readonly style: Style;
  /** Spells one of our commands the way this run was started: `cli('doctor --fix')`. */
  readonly cli: (args: string) => string;
  /** Makes every string in plain data safe to paste: no secret, account name or control code. Draw only from this. */
  readonly mask: <Data>(data: Data) => Data;
}

/** What a command ends with. Both forms are drawn from the same masked data. */
export interface Result {
  readonly exit: ExitStatus;
  readonly json: object;
  readonly text: string;
  /** Set by `setup --print` alone, whose job is to show the token. */
  readonly revealsToken?: true;
}
