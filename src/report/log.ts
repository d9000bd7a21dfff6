import { codeExplanations } from '../messages/studio/refusal-codes.ts';
import { logMessages } from '../messages/commands/log.ts';
import { supportMessages } from '../messages/support/for-support.ts';
import { isRefusalCode } from '../model/of-studio/refusal.ts';
import type { EndpointEvents, LogSummary } from '../studio/log/summary.ts';
import type { Refusals } from '../studio/log/tally.ts';
import { historyLine } from './history.ts';
import { stepLines } from './layout.ts';
import { codeBlock, fitOneMessage } from './one-message.ts';
import { styledForPasting } from './style.ts';
import { ago, utc } from './time.ts';
import type { View } from './view.ts';

export interface LogAnswer extends Omit<LogSummary, 'entries'> {
  readonly files: readonly string[];
  readonly since?: string;
}

const asksAuthor = ({ needs, cleared }: Refusals): boolean => needs === 'author' && !cleared;

export function renderLogMarkdown(current: View, answer: LogAnswer, now: Date): string {
  const view = styledForPasting(current);
  const urgent = answer.refusals.filter(asksAuthor);
  const entries = [...urgent, ...answer.events, ...answer.refusals.filter((each) => !urgent.includes(each))];
  return fitOneMessage(entries.length, (count) => {
    const text = renderLog(view, answer, now, new Set(entries.slice(entries.length - count)));
    return codeBlock(count > 0 ? `${text}\n${supportMessages[view.language].shortened(view.cli('log'))}` : text);
  });
}

export function renderLog(view: View, answer: LogAnswer, now: Date, leftOut: ReadonlySet<object> = new Set()): string {
  const say = logMessages[view.language];
  const { history, unreadableLines } = answer;
  const refusals = answer.refusals.filter((each) => !leftOut.has(each));
  const events = answer.events.filter((each) => !leftOut.has(each)).flatMap((each) => eventLines(view, each, now));
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? ['', view.style.bold(title), ...lines] : [];
  const linesOf = (list: readonly Refusals[]): string[] => list.flatMap((each) => refusalLines(view, each, now));
  return [
    ...headerLines(view, answer),
    ...(history ? [historyLine(view.language, history)] : []),
    ...(answer.refusals.length === 0 ? ['', `  ${view.style.mark('ok')} ${say.noRefusals}`] : []),
    ...section(say.needYou, linesOf(refusals.filter(asksAuthor))),
    ...section(say.others, linesOf(refusals.filter((each) => !asksAuthor(each)))),
    ...section(say.endpoint, events),
    ...(unreadableLines > 0 ? ['', say.unreadableLines(unreadableLines)] : []),
  ].join('\n');
}

function headerLines({ language, style }: View, { files, since, from, to, calls, refusals }: LogAnswer): string[] {
  const say = logMessages[language];
  const refused = refusals.reduce((sum, { count }) => sum + count, 0);
  const quiet = since === undefined ? say.empty : say.emptySince(utc(since));
  return [
    style.bold(say.source(files.at(-1) ?? '', files.length - 1)),
    from && to ? `${say.span(utc(from), utc(to))} ${style.dot} ${say.calls(calls, refused)}` : quiet,
  ];
}

function refusalLines({ language, style, cli }: View, refusals: Refusals, now: Date): string[] {
  const say = logMessages[language];
  const { code, count, last, tool, client, message, needs, repeats, cleared } = refusals;
  const explanation = isRefusalCode(code) ? codeExplanations[language](cli)[code] : undefined;
  const isWarning = !cleared && (needs === 'author' || repeats);
  const facts = [say.times(count), say.last(ago(language, last, now), utc(last)), tool, client];
  const remark = cleared ? say.cleared : repeats && needs !== 'author' && say.repeats;
  const step = needs === 'nobody' ? say.stuck : (explanation?.action ?? say.readAgentLog);
  return [
    `  ${style.mark(isWarning ? 'warn' : 'note')} ${explanation?.title ?? say.unknownCode}${remark || ''}  ${style.dim(`[${code}]`)}`,
    `    ${facts.filter(Boolean).join(` ${style.dot} `)}`,
    ...(message ? [`    ${style.dim(message)}`] : []),
    ...stepLines(style, isWarning ? step : undefined),
  ];
}

function eventLines({ language, style, cli }: View, events: EndpointEvents, now: Date): string[] {
  const say = logMessages[language];
  const { kind, port, cause, count, last, cleared } = events;
  const what = say.events[kind](port === undefined ? '' : ` ${port}`) + (cause ? say.causes[cause] : '');
  // Show `move-failed` (Studio could not switch ports) as a note, not a warning: Studio still serves on its old port.
  const isWarning = !cleared && kind !== 'move-failed';
  const step = cause ? say.checkPort(cli('doctor')) : say.updateAgents(cli('doctor --fix'));
  return [
    `  ${style.mark(isWarning ? 'warn' : 'note')} ${what}${cleared ? say.cleared : ''}`,
    `    ${say.times(count)} ${style.dot} ${say.last(ago(language, last, now), utc(last))}`,
    ...stepLines(style, isWarning ? step : undefined),
  ];
}
