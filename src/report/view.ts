import type { ExitStatus } from '../model/exit.ts';
import type { Language } from '../model/language.ts';
import type { Status } from '../model/status.ts';

/** Text styling and status symbols, with plain fallbacks where the output lacks colour or Unicode. */
export interface Style {
  readonly bold: (text: string) => string;
  readonly dim: (text: string) => string;
  readonly colour: (status: Status, text: string) => string;
  readonly mark: (status: Status) => string;
  readonly arrow: string;
  /** The separator between items on one line: `·`, or `|` without Unicode. */
  readonly dot: string;
}

/** Everything needed to render a command's result for the user. */
export interface View {
  readonly language: Language;
  readonly style: Style;
  /** Formats one of our commands as this user would type it: `cli('doctor')` may give `npx narraleaf-doctor doctor`. */
  readonly cli: (args: string) => string;
  /** The menu item that started this run, if any. Advice to retry names this item instead of a command. */
  readonly menuItem?: string;
  /** Saves technical text (paths, diffs, commands) to show if the user asks. Set only in the interactive wizard. */
  readonly keepDetail?: (text: string) => void;
  /** Removes secrets, the account name and control codes from every string in `data`. Render only masked data. */
  readonly mask: <Data>(data: Data) => Data;
}

/** A command's exit status and output. The JSON and the text are rendered from the same masked data. */
export interface Result {
  readonly exit: ExitStatus;
  readonly json: object;
  readonly text: string;
  /** Turns off token redaction. Only `setup --print` sets it, since that command's job is to show the token. */
  readonly revealsToken?: true;
}
