import type { ExitStatus } from '../model/exit.ts';
import type { Language } from '../model/language.ts';
import type { Status } from '../model/status.ts';

export interface Style {
  readonly bold: (text: string) => string;
  readonly dim: (text: string) => string;
  readonly colour: (status: Status, text: string) => string;
  readonly mark: (status: Status) => string;
  readonly arrow: string;
  readonly dot: string;
}

export interface View {
  readonly language: Language;
  readonly style: Style;
  /** Formats one of our commands as this user would type it: `cli('doctor')` may give `npx narraleaf-doctor doctor`. */
  readonly cli: (args: string) => string;
  /** The interactive menu's item that started this command, if any. Advice to retry names this item, not a command. */
  readonly menuItem?: string;
  /** Saves technical text (paths, diffs, commands) to show if the user asks. Set only in the interactive wizard. */
  readonly keepDetail?: (text: string) => void;
  /** Removes secrets, the account name and control codes from every string in `data`. Print only masked data. */
  readonly mask: <Data>(data: Data) => Data;
}

export interface Result {
  readonly exit: ExitStatus;
  readonly json: object;
  readonly text: string;
  /** Turns off token redaction. Only `setup --print` sets it, since that command's job is to show the token. */
  readonly revealsToken?: true;
}
