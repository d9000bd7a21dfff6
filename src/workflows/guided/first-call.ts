import type { ClientState } from '../../clients/observe.ts';
import { guidedMessages } from '../../messages/commands/guided.ts';
import { codeExplanations } from '../../messages/studio/refusal-codes.ts';
import { isRefusalCode, REFUSAL_NEEDS } from '../../model/of-studio/refusal.ts';
import { stepLines } from '../../report/findings.ts';
import type { Call } from '../../studio/log/event.ts';
import { readLogTail, type LogActivity } from '../../studio/log/tail.ts';
import type { Context } from '../context.ts';

export type FirstCall = 'answered' | 'refused' | 'skipped';

type AppCall = Call & { readonly at: number; readonly app: string };

/** The calls in Studio's log that came from these apps, oldest first. */
export function callsBy(states: readonly ClientState[], { events }: LogActivity): AppCall[] {
  return events.flatMap((event) => {
    if (event.kind !== 'call') return [];
    const state = states.find(({ client }) => client.logName.test(event.client ?? ''));
    return state ? [{ ...event, app: state.client.name }] : [];
  });
}

/** Gives the author a sentence to say, and watches Studio's log for the call that it leads to. */
export async function waitForFirstCall(context: Context, states: readonly ClientState[]): Promise<FirstCall> {
  const { host, profile, terminal, style, language } = context;
  const text = guidedMessages[language];
  const start = host.now().getTime();
  const firstCall = (): AppCall | undefined =>
    callsBy(states, readLogTail(host, profile)).find(({ at }) => at >= start);

  terminal.print(`${text.sayThis(states.map(({ client }) => client.name))}\n\n  ${style.bold(text.firstSentence)}\n`);
  await terminal.waitUntil(text.waitingForCall, async () => firstCall() !== undefined);
  const call = firstCall();
  terminal.print(call ? `${style.mark('ok')} ${text.heardFrom(call.app)}` : '');
  if (!call) return 'skipped';

  // A refusal that the agent can handle by itself still proves that the connection works.
  const { code = '' } = call;
  if (!isRefusalCode(code) || REFUSAL_NEEDS[code] !== 'author') return 'answered';
  const { title, action } = codeExplanations[language](context.cli)[code];
  terminal.print([`${style.mark('warn')} ${text.butRefused(title)}`, ...stepLines(style, action), ''].join('\n'));
  return 'refused';
}
