import { groupForOneLine } from '../../checks/same-cause.ts';
import { supportMessages } from '../../messages/support/for-support.ts';
import type { ReportFinding } from '../findings.ts';
import { ago } from '../time.ts';
import type { View } from '../view.ts';

export function withSharedLines(
  { language }: View,
  findings: readonly ReportFinding[],
  fixCommand: string,
  now = new Date(),
): ReportFinding[] {
  const say = supportMessages[language];
  // Japanese and Chinese messages have spaces around a file path. Remove them, because the path is about to be replaced
  // by ordinary words ("each app's settings file").
  const spaced = (part: string): string =>
    language === 'en' ? part : part.replaceAll(/^ (?=[^ -~])|(?<=[^ -~]) $/g, '');
  const withoutFile = ({ summary, file }: ReportFinding): string =>
    file ? summary.split(file).map(spaced).join(say.eachFile) : summary;

  return groupForOneLine(findings, (time) => ago('en', time, now)).map((members) => {
    const [first] = members;
    if (members.length === 1) return first;
    const steps = [...new Set(members.flatMap(({ remedy }) => remedy ?? []))];
    const summary = members.every(({ file }) => file === first.file) ? first.summary : withoutFile(first);
    return {
      ...first,
      clients: members.flatMap(({ clients }) => clients ?? []),
      summary: summary.startsWith(say.eachFile) ? summary.charAt(0).toUpperCase() + summary.slice(1) : summary,
      remedy: steps.length > 1 && first.fixable ? say.run(fixCommand) : steps.join('\n'),
    };
  });
}
