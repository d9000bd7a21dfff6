import { lastDaysRefusals } from '../checks/projects/refusals.ts';
import { explanations } from '../explain/explanations.ts';
import { matchTopics, type MatchedTopics } from '../explain/match.ts';
import { factsFor, findingsFor, isConfirmedByCheck, rankGroups, type MachineState } from '../explain/state.ts';
import { kindOf, needFor, type Topic } from '../explain/topic.ts';
import { describeGarbled } from '../messages/changes/damage.ts';
import { explainMessages } from '../messages/commands/explain.ts';
import { EXIT, UserError } from '../model/exit.ts';
import { REFUSAL_CODES } from '../model/of-studio/refusal.ts';
import { MAX_INPUT_BYTES, readStdin, type DecodedText } from '../platform/terminal/stdin.ts';
import {
  renderCodes,
  renderMatches,
  renderUnknown,
  describeFact,
  type Explained,
  type Match,
} from '../report/explain.ts';
import { describeFindings } from '../report/findings.ts';
import { historyLine } from '../report/history.ts';
import type { Result } from '../report/view.ts';
import { readLogTail } from '../studio/log/tail.ts';
import type { Context } from './context.ts';
import { diagnose } from './diagnose.ts';

/** Explains a pasted error. The pasted text may hold a token, so the answer never quotes it. */
export async function explain(context: Context, typed: string): Promise<Result> {
  const isPasted = typed === '' || typed === '-';
  const input = isPasted ? await readPasted(context, typed === '-') : { text: typed, garbled: false };
  if (input === undefined) {
    const codes = REFUSAL_CODES.map((code) => describe(context, code));
    return { exit: EXIT.ok, json: { matches: [], approximate: false, codes }, text: renderCodes(context, codes) };
  }

  const reading = matchTopics(input.text);
  const unknown = { matches: [], approximate: false };
  if (input.garbled && reading.approximate) {
    return { exit: EXIT.failed, json: unknown, text: describeGarbled(context.language) };
  }
  const machine = await diagnoseIfStudioExists(context);
  if (reading.groups.length === 0) {
    const wrong = machine?.findings.filter(({ status }) => status === 'fail' || status === 'warn');
    const findings = wrong && describeFindings(context, wrong, context.host.now());
    return { exit: EXIT.failed, json: { ...unknown, findings }, text: renderUnknown(context, findings) };
  }
  const matches = matchesOf(context, reading, machine);
  const { approximate } = reading;
  const history = reading.intermittent ? readLogTail(context.host, context.profile).history : undefined;
  const blocks = [renderMatches(context, matches, approximate), history && historyLine(context.language, history)];
  return { exit: EXIT.ok, json: { matches, approximate, history }, text: blocks.filter(Boolean).join('\n\n') };
}

async function readPasted({ language, terminal }: Context, wasAskedFor: boolean): Promise<DecodedText | undefined> {
  const input = await readStdin({ paste: wasAskedFor && terminal.interactive });
  if (input.kind === 'too-large') {
    throw new UserError('too-large', explainMessages[language].tooLong(MAX_INPUT_BYTES / 1024 / 1024));
  }
  return input.kind === 'text' ? input : undefined;
}

/** Diagnoses this computer if it has Studio's data folder. If not, the pasted error is probably from another one. */
async function diagnoseIfStudioExists(context: Context): Promise<MachineState | undefined> {
  const { host, profile } = context;
  if (host.files.info(profile.dir) === undefined) return undefined;
  const { studio, findings, evidence } = await diagnose(context);
  return { studio, findings, refusals: lastDaysRefusals(evidence.activity, host.now()) };
}

function matchesOf(context: Context, reading: MatchedTopics, machine: MachineState | undefined): Match[] {
  const { groups, misleading, vague, approximate } = reading;
  const now = context.host.now();
  const seen = (topic: Topic): boolean => machine !== undefined && isConfirmedByCheck(topic, machine);
  const ranked = machine ? rankGroups(reading, machine) : groups;
  const isCertain = (topic: Topic): boolean =>
    !approximate && groups.some((group) => group.includes(topic) && (group.length === 1 || (!vague && seen(topic))));
  const likeliest = new Set(ranked.flatMap((group) => group.slice(0, 1)));

  return [...new Set([...likeliest, ...ranked.flat()])].map((topic) => ({
    ...describe(context, topic),
    alternative: !likeliest.has(topic),
    certain: isCertain(topic),
    cautions: misleading
      .filter(({ topics }) => topics.includes(topic))
      .map((sign) => explainMessages[context.language].misleading[sign.misleading]),
    state: context.mask(machine ? factsFor(topic, machine) : []).map((fact) => describeFact(context, fact, now)),
    findings: machine ? describeFindings(context, findingsFor(topic, machine), now) : [],
  }));
}

function describe({ language, cli }: Context, id: Topic): Explained {
  return { id, kind: kindOf(id), needs: needFor(id), ...explanations(language, cli)[id] };
}
