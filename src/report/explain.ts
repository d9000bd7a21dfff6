import type { Fact } from '../explain/state.ts';
import { explainMessages } from '../messages/commands/explain.ts';
import type { Explanation } from '../messages/explanation.ts';
import { labels } from '../messages/studio/labels.ts';
import type { Need } from '../model/of-studio/refusal.ts';
import type { Topic, TopicKind } from '../explain/topic.ts';
import { namedSummary, type ReportFinding } from './findings.ts';
import { indented, joinParagraphs, stepLines } from './layout.ts';
import { ago } from './time.ts';
import type { View } from './view.ts';

export interface Explained extends Explanation {
  readonly id: Topic;
  readonly kind: TopicKind;
  readonly needs: Need;
}

export interface Match extends Explained {
  /** True when this is not the likeliest cause of the user's error. The `explain` command prints only its title. */
  readonly alternative: boolean;
  /** True when the pasted error has only one possible cause, or when this cause was confirmed on this computer. */
  readonly certain: boolean;
  /** Warnings about misleading wording in the pasted error, such as "log in" when the real cause is a wrong token. */
  readonly cautions: readonly string[];
  /** Sentences about Studio's current state that help to explain the error, such as which port Studio listens on. */
  readonly state: readonly string[];
  readonly findings: readonly ReportFinding[];
}

const NEEDS: readonly Need[] = ['author', 'if-repeated', 'nobody'];

export function renderMatches(view: View, matches: readonly Match[], approximate: boolean): string {
  const { style, cli } = view;
  const say = explainMessages[view.language];
  const blocks = matches.filter(({ alternative }) => !alternative).map((match) => matchLines(view, match));
  const others = matches.filter(({ alternative }) => alternative);
  if (others.length > 0) {
    const command = cli(others.every(({ id }) => id.startsWith('plugin.')) ? 'tools NAME' : 'doctor');
    const titles = others.map(({ id, title }) => `  ${title}  ${style.dim(`[${id}]`)}`);
    blocks.push([say.otherCauses, ...titles, ...stepLines(style, say.whichOne(command))]);
  }
  return joinParagraphs(approximate ? [[say.approximate], ...blocks] : blocks);
}

export function renderUnknown({ language, style, cli }: View, findings: readonly ReportFinding[] | undefined): string {
  const say = explainMessages[language];
  const unknown = say.unknown(findings ? undefined : cli('doctor'), cli('explain'));
  if (!findings) return unknown;
  const lines = findings.flatMap((finding) => [
    `  ${style.mark(finding.status)} ${namedSummary(finding)}  ${style.dim(`[${finding.id}]`)}`,
    ...stepLines(style, finding.remedy),
  ]);
  return [unknown, '', findings.length > 0 ? say.foundNow : say.nothingNow, ...lines].join('\n');
}

export function renderCodes({ language, style, cli }: View, codes: readonly Explained[]): string {
  const say = explainMessages[language];
  const width = Math.max(...codes.map(({ id }) => id.length));
  const groups = NEEDS.map((need) => [
    style.bold(say.codeGroups[need]),
    ...codes.filter(({ needs }) => needs === need).map(({ id, title }) => `  ${id.padEnd(width)}  ${title}`),
  ]);
  return joinParagraphs([...groups, [say.more(cli('explain TEXT'))]]);
}

export function describeFact({ language }: View, fact: Fact, now: Date): string {
  const say = explainMessages[language].state;
  switch (fact.kind) {
    case 'switch':
      return say.switch(labels[language][fact.name], fact.on);
    case 'listening':
      return say.listening(fact.port);
    case 'none-paused':
      return say.nonePaused;
    case 'none-untrusted':
      return say.noneUntrusted;
    case 'one-open':
      return say.oneOpen(fact.project);
    case 'listed':
      return say.listed(fact.folders);
    case 'logged':
      return say.logged(fact.count, ago(language, fact.last, now), fact.tool, fact.cleared);
  }
}

function matchLines({ language, style }: View, match: Match): string[] {
  const say = explainMessages[language];
  const needs = match.certain || match.needs !== 'author' ? say.needs[match.needs] : say.ifSo;
  const here = [
    ...match.findings.flatMap((finding) => [
      `    ${style.mark(finding.status)} ${namedSummary(finding)}`,
      // Print a finding's fix steps, unless it is the problem being explained, whose steps are printed separately.
      ...(finding.id === match.id ? [] : indented(stepLines(style, finding.remedy))),
    ]),
    ...match.state.map((sentence) => `    ${style.mark('note')} ${sentence}`),
  ];
  return [
    `${style.bold(match.title)}  ${style.dim(`[${match.id}]`)}`,
    ...indented([...(match.certain ? [] : [say.uncertain]), match.meaning, ...match.cautions, needs]),
    ...stepLines(style, match.action),
    ...(here.length > 0 ? [`  ${say.now}`, ...here] : []),
  ];
}
