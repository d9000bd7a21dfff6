import inquirer from 'inquirer';
import { promptMessages } from '../../messages/cli/prompts.ts';
import type { Language } from '../../model/language.ts';
import { createStyle, type TerminalFeatures } from '../style.ts';
import { MENU_PAGE_SIZE, type Choice } from './terminal.ts';
import { wrap } from './wrap.ts';

export interface Question {
  readonly text: string;
  readonly choices: readonly Choice<unknown>[];
  /** True when the user may pick several choices. When false, the cursor starts on the choice marked `checked`. */
  readonly several: boolean;
}

export async function askByMenu(
  { text, choices, several }: Question,
  language: Language,
  features: TerminalFeatures,
): Promise<number[] | undefined> {
  const say = promptMessages[language];
  const shared = {
    name: 'answer',
    // We wrap the question ourselves, because Inquirer would break lines inside words. The `? ` is added only while
    // wrapping, to leave room for the prefix that Inquirer prints.
    message: wrap(`? ${text}`, process.stdout.columns || Infinity).slice(2),
    choices: choices.map(({ label, checked }, value) => ({ name: label, value, checked })),
    pageSize: MENU_PAGE_SIZE,
    theme: themeOf(features, several ? say.pickKeys : say.chooseKeys),
  };
  try {
    const { answer } = await inquirer.prompt<{ answer: number | number[] }>(
      several
        ? { ...shared, type: 'checkbox' }
        : { ...shared, type: 'select', default: choices.findIndex((choice) => choice.checked) },
    );
    return [answer].flat();
  } catch (error) {
    if (error instanceof Error && error.name === 'ExitPromptError') return undefined;
    throw error;
  }
}

/** Replaces Inquirer's default theme, whose hints are in English and which ignores NO_COLOR on Node.js 20. */
function themeOf(features: TerminalFeatures, keys: string): object {
  const style = createStyle(features);
  const accent = (text: string): string => style.colour('note', text);
  return {
    prefix: { idle: accent('?'), done: style.mark('ok') },
    icon: { cursor: features.unicode ? '❯' : '>', checked: ' [x]', unchecked: ' [ ]' },
    style: { message: style.bold, answer: accent, highlight: accent, keysHelpTip: () => style.dim(keys) },
  };
}
