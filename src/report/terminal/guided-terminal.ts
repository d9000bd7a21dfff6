import { stripVTControlCharacters } from 'node:util';
import { promptMessages } from '../../messages/cli/prompts.ts';
import type { Language } from '../../model/language.ts';
import { MENU_PAGE_SIZE, type Choice, type Terminal } from './terminal.ts';
import { widthOf, wrap } from './wrap.ts';

/** The screen rows that a menu adds to its question and choices: a blank line, key hints and the previous answer. */
const MENU_FRAME_ROWS = 3;
/** The rows kept free when text is shown a screen at a time: for the last answer, the prompt and the cursor. */
const PAGE_FRAME_ROWS = 4;

/** The terminal for the interactive wizard. It pauses before text that the user has not read would scroll away. */
export interface GuidedTerminal extends Terminal {
  readonly page: (text: string) => Promise<void>;
  /** Saves technical text, such as a diff, instead of printing it. The next yes-or-no question offers to show it. */
  readonly keepDetail: (text: string) => void;
  readonly takeDetails: () => string[];
}

export function guidedTerminal(base: Terminal, language: Language): GuidedTerminal {
  const say = promptMessages[language];
  /** The texts printed since the user last answered a prompt or finished a step, which they may not have read yet. */
  let unread: string[] = [];
  const details: string[] = [];
  /** How many of `details` a yes-or-no question has already offered to show. The next question offers only the rest. */
  let offeredCount = 0;

  function print(text: string): void {
    unread.push(text);
    base.print(text);
  }

  async function pauseUnlessRoomFor(rows: number): Promise<void> {
    if (unread.length === 0 || rowsOf(unread.join('\n')) + rows <= (process.stdout.rows || Infinity)) return;
    await base.pause(say.goOn);
    unread = [];
  }

  async function page(text: string): Promise<void> {
    for (const line of wrap(text, process.stdout.columns || Infinity).split('\n')) {
      await pauseUnlessRoomFor(rowsOf(line) + PAGE_FRAME_ROWS);
      print(line);
    }
  }

  async function choose<Value>(question: string, choices: readonly Choice<Value>[]): Promise<Value> {
    await pauseUnlessRoomFor(rowsOf(`? ${question}`) + Math.min(choices.length, MENU_PAGE_SIZE) + MENU_FRAME_ROWS);
    const value = await base.choose(question, choices);
    unread = [];
    print('');
    return value;
  }

  async function confirm(question: string, preset: boolean): Promise<boolean> {
    const [step, fresh] = [unread.join('\n'), details.slice(offeredCount)];
    offeredCount = details.length;
    for (;;) {
      const answer = await choose<boolean | 'details'>(question, [
        { label: say.yes, value: true, checked: preset },
        { label: say.no, value: false, checked: !preset },
        ...(fresh.length > 0 ? [{ label: say.details, value: 'details' as const }] : []),
      ]);
      if (answer !== 'details') return answer;
      await page(fresh.join('\n'));
      await pauseUnlessRoomFor(Infinity);
      print(step);
    }
  }

  return {
    ...base,
    print,
    tell: print,
    page,
    choose,
    confirm,
    async waitUntil(label, seen) {
      await pauseUnlessRoomFor(rowsOf(label) + PAGE_FRAME_ROWS);
      // The user is doing a step in another app, and often presses Enter to say "I have done it". So Enter must not be
      // taken as a request to skip the wait.
      const isSeen = await base.waitUntil(label, seen, { skipsOnEnter: false });
      unread = [];
      print('');
      return isSeen;
    },
    keepDetail: (text) => void details.push(text),
    takeDetails() {
      offeredCount = 0;
      return details.splice(0);
    },
  };
}

function rowsOf(text: string): number {
  const columns = process.stdout.columns || Infinity;
  const lines = stripVTControlCharacters(wrap(text, columns)).split('\n');
  return lines.reduce((rows, line) => rows + Math.max(1, Math.ceil(widthOf(line) / columns)), 0);
}
