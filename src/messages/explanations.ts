import type { Language } from '../model/language.ts';
import type { Topic } from '../model/topic.ts';
import { checkExplanations } from './explain-checks.ts';
import { clientExplanations } from './explain-clients.ts';
import { codeExplanations } from './explain-codes.ts';
import { folderExplanations } from './explain-folders.ts';
import { pluginExplanations } from './explain-plugins.ts';
import { studioExplanations } from './explain-studio.ts';
import type { Explanation } from './explanation.ts';

/** Every refusal code, folder case and finding id, explained. The compiler refuses one that is left out. */
export function explanations(language: Language, cli: (args: string) => string): Readonly<Record<Topic, Explanation>> {
  return {
    ...codeExplanations[language](cli),
    ...folderExplanations[language](cli),
    ...studioExplanations[language](cli),
    ...clientExplanations[language](cli),
    ...pluginExplanations[language](cli),
    ...checkExplanations[language](cli),
  };
}
