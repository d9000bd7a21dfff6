import { sharedLineKey } from '../../checks/same-cause.ts';
import { supportMessages } from '../../messages/support/for-support.ts';
import { groupBy } from '../../model/group-by.ts';
import type { ReportFinding } from '../findings.ts';
import { ago } from '../time.ts';
import type { View } from '../view.ts';

/** Merges findings that report the same fault in several agent apps. `fixCommand` is the command that repairs them. */
export function joinByCause(
  { language }: View,
  findings: readonly ReportFinding[],
  fixCommand: string,
  now = new Date(),
): ReportFinding[] {
  const say = supportMessages[language];
  // A summary that covers several apps says "each app's settings file" in place of a path. Japanese and Chinese
  // messages put spaces around a path but not around words, so those spaces are removed.
  const spaced = (part: string): string =>
    language === 'en' ? part : part.replaceAll(/^ (?=[^ -~])|(?<=[^ -~]) $/g, '');
  const withoutFile = ({ summary, file }: ReportFinding): string =>
    file ? summary.split(file).map(spaced).join(say.eachFile) : summary;
  const lineOf = (finding: ReportFinding): string => {
    const key = finding.clients?.length && sharedLineKey({ ...finding, details: shownDetails(finding, now) });
    return key ? `${key} ${finding.fixable} ${finding.fixNeeds}` : String(findings.indexOf(finding));
  };

  return [...groupBy(findings, lineOf).values()].flatMap((members) => {
    const [first] = members;
    const clients = members.flatMap((each) => each.clients ?? []);
    // Findings are not merged if two are about the same agent app, since only their file paths tell them apart.
    if (!first || members.length === 1 || new Set(clients).size < clients.length) return members;
    const steps = [...new Set(members.flatMap(({ remedy }) => remedy ?? []))];
    const summary = members.every(({ file }) => file === first.file) ? first.summary : withoutFile(first);
    return {
      ...first,
      clients,
      summary: summary.startsWith(say.eachFile) ? summary.charAt(0).toUpperCase() + summary.slice(1) : summary,
      remedy: steps.length > 1 && first.fixable ? say.run(fixCommand) : steps.join('\n'),
    };
  });
}

/** Reduces a `client.ok` finding's details to what its summary shows, so findings that read alike can be merged. */
function shownDetails({ id, details }: ReportFinding, now: Date): object {
  if (id !== 'client.ok') return details;
  const { lastConnected, lastCalled }: { lastConnected?: string; lastCalled?: string } = details;
  const shown = lastCalled ?? lastConnected;
  return { ...details, variable: undefined, lastCalled: undefined, lastConnected: shown && ago('en', shown, now) };
}
