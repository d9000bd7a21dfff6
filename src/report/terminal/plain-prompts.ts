import { createInterface } from 'node:readline';
import { promptMessages } from '../../messages/cli/prompts.ts';
import type { Language } from '../../model/language.ts';
import type { KnownSecrets } from '../../model/secret.ts';
import { writeLine } from '../output.ts';
import type { Question } from './prompts.ts';

export async function askByNumber(
  { text, choices, several }: Question,
  language: Language,
  secrets: KnownSecrets,
): Promise<number[] | undefined> {
  const say = promptMessages[language];
  const checked = choices.flatMap((choice, index) => (choice.checked ? [index] : []));
  const preset = several || checked.length > 0 ? checked : [0];
  const hint = `${several ? say.typeNumbers : say.typeNumber} [${preset.map((index) => index + 1).join(' ')}]`;
  const items = choices.map(({ label }, index) => `  ${index + 1}) ${label}`);
  writeLine(process.stdout, [text, ...items, hint].join('\n'), secrets);

  const lines = createInterface({ input: process.stdin, terminal: false });
  try {
    for await (const line of lines) {
      const words = line.normalize('NFKC').match(/[^\s,、]+/g);
      if (!words) return preset;
      const chosen = words.map((word) => Number(word) - 1);
      if (chosen.every((index) => index in choices) && (several || chosen.length === 1)) return chosen;
      writeLine(process.stdout, hint, secrets);
    }
    return undefined;
  } finally {
    lines.close();
  }
}
