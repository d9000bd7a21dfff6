import type { FindingId } from '../model/finding.ts';
import type { Language } from '../model/language.ts';
import { clientFindings } from './client-findings.ts';
import { deepFindings } from './deep-findings.ts';
import { entryFindings } from './entry-findings.ts';
import type { FindingTexts } from './finding-text.ts';
import { pluginFindings } from './plugin-findings.ts';
import { checkFindings } from './report.ts';
import { studioFindings } from './studio-findings.ts';

/** The texts of every finding. The compiler refuses an id that has none. */
export function findingTexts(language: Language): FindingTexts<FindingId> {
  return {
    ...checkFindings[language],
    ...studioFindings[language],
    ...entryFindings[language],
    ...clientFindings[language],
    ...pluginFindings[language],
    ...deepFindings[language],
  };
}
