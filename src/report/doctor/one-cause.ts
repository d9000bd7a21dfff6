import { sharedLineKey } from '../../checks/same-cause.ts';
import { supportMessages } from '../../messages/support/for-support.ts';
import { groupBy } from '../../model/group-by.ts';
import type { ReportFinding } from '../findings.ts';
import { ago } from '../time.ts';
import type { View } from '../view.ts';

/** Gives one line to the findings that `sharedLineKey` pairs. `fixCommand` is the command that repairs them all. */
export function joinByCause(
  { language }: View,
  findings: readonly ReportFinding[],
  fixCommand: string,
  now = new Date(),
): ReportFinding[] {
  const say = supportMessages[language];
  // Japanese and Chinese set a path off with spaces, which they do not put between their own words.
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
    // Two findings about one client differ only in their files, so they keep their own lines.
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

/** The summary of `client.ok` rounds the time of the last call or connection, and leaves the token's variable to the remedy. */
function shownDetails({ id, details }: ReportFinding, now: Date): object {
  if (id !== 'client.ok') return details;
  const { lastConnected, lastCalled }: { lastConnected?: string; lastCalled?: string } = details;
  const shown = lastCalled ?? lastConnected;
  return { ...details, variable: undefined, lastCalled: undefined, lastConnected: shown && ago('en', shown, now) };
}
