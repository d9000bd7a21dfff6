import { definitionOf, FINDING_IDS, type FindingId } from '../checks/finding.ts';
import type { Explanation } from '../messages/explanation.ts';
import { codeExplanations } from '../messages/studio/refusal-codes.ts';
import type { Language } from '../model/language.ts';
import { folderExplanations } from './folder-cases.text.ts';
import { helpExplanations } from './help.text.ts';
import type { Topic } from './topic.ts';

export function explanations(language: Language, cli: (args: string) => string): Readonly<Record<Topic, Explanation>> {
  const ofFindings = FINDING_IDS.map((id) => [id, definitionOf(id)[language].explain(cli)]);
  return {
    ...codeExplanations[language](cli),
    ...folderExplanations[language](cli),
    ...helpExplanations[language](cli),
    ...(Object.fromEntries(ofFindings) as Record<FindingId, Explanation>),
  };
}
