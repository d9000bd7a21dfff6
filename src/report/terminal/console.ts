import { errorMessages } from '../../messages/cli/errors.ts';
import { promptMessages } from '../../messages/cli/prompts.ts';
import { EXIT, UserError } from '../../model/exit.ts';
import type { Language } from '../../model/language.ts';
import type { Host } from '../../platform/host.ts';
import { writeLine } from '../output.ts';
import { terminalFeaturesOf } from '../style.ts';
import { createSpinner } from './spinner.ts';
import type { Choice, Terminal } from './terminal.ts';

/** The delay before a spinner appears, so that it does not flicker on short waits. */
const SPINNER_DELAY_MS = 400;
/** The keys that skip a wait. Escape is included because a Japanese or Chinese IME swallows letters. */
const SKIP_KEYS = new Set(['\x1b', 's', 'S']);
const ENTER_KEYS = new Set(['\r', '\n', '\r\n']);

export function createTerminal(host: Host, language: Language, json: boolean): Terminal {
  const say = promptMessages[language];
  const spinner = createSpinner(terminalFeaturesOf(host, process.stderr.isTTY));
  let asking = false;

  const printLine = (stream: NodeJS.WriteStream, text: string): void => {
    spinner.erase();
    writeLine(stream, text, host.secrets);
  };

  async function ask<Value>(question: string, given: readonly Choice<Value>[], several: boolean): Promise<Value[]> {
    const features = terminalFeaturesOf(host, true);
    const choices = given.map((choice) => ({ ...choice, label: host.secrets.scrub(choice.label) }));
    const asked = { text: host.secrets.scrub(question), choices, several };
    asking = true;
    spinner.erase();
    const chosen = features.redraw
      ? await (await import('./prompts.ts')).askByMenu(asked, language, features)
      : await (await import('./plain-prompts.ts')).askByNumber(asked, language, host.secrets);
    asking = false;
    if (!chosen) throw interruption(language);
    return choices.filter((_, index) => chosen.includes(index)).map((choice) => choice.value);
  }

  async function choose<Value>(question: string, choices: readonly Choice<Value>[]): Promise<Value> {
    const [value] = await ask(question, choices, false);
    return value as Value;
  }

  /**
   * Prints `label`, then waits until the user presses a key that `ends` accepts, or until `seen` returns true. We start
   * reading keys before printing the label, so that a quick keypress is not lost.
   */
  async function wait(label: string, ends: (key: string) => boolean, seen: () => Promise<boolean>): Promise<boolean> {
    const watching = (await import('./keys.ts')).watchKeys(ends, seen);
    printLine(process.stdout, label);
    const outcome = await watching;
    if (outcome === 'interrupted') throw interruption(language);
    return outcome === 'seen';
  }

  return {
    // A getter, because accessing process.stdin creates a stream that a run with no questions does not need.
    get interactive() {
      return !json && Boolean(process.stdout.isTTY && process.stdin.isTTY);
    },
    print(text) {
      if (!json) printLine(process.stdout, text);
    },
    tell: (text) => printLine(process.stderr, text),
    confirm: (question, preset) =>
      choose(question, [
        { label: say.yes, value: true, checked: preset },
        { label: say.no, value: false, checked: !preset },
      ]),
    choose,
    pick: (question, choices) => ask(question, choices, true),
    waitUntil(label, seen, { skipsOnEnter } = { skipsOnEnter: true }) {
      const prompt = `${label}\n${skipsOnEnter ? say.skipKey : say.escapeKey}`;
      const skips = (key: string): boolean => SKIP_KEYS.has(key) || (skipsOnEnter && ENTER_KEYS.has(key));
      return spinner.during(
        () => say.waiting,
        SPINNER_DELAY_MS,
        () => wait(prompt, skips, seen),
      );
    },
    async paste(label) {
      const { previewOf, readPaste } = await import('./paste.ts');
      let typed = '';
      const reading = readPaste((text) => (typed = text));
      printLine(process.stdout, label);
      const pasted = await spinner.during(
        () => previewOf(typed),
        0,
        () => reading,
      );
      if (pasted === undefined) throw interruption(language);
      return pasted;
    },
    async pause(label) {
      await wait(
        label,
        () => true,
        async () => false,
      );
    },
    busySync: (label, work) => spinner.duringSync(host.secrets.scrub(label), work),
    busy(first, work) {
      let label = first;
      return spinner.during(
        () => (asking ? '' : host.secrets.scrub(label)),
        SPINNER_DELAY_MS,
        () => work((next) => (label = next)),
      );
    },
  };
}

export function interruption(language: Language): UserError {
  return new UserError('interrupted', errorMessages[language].interrupted, EXIT.interrupted);
}
