import { doctorArguments } from '../../checks/client-phrases.ts';
import type { Finding } from '../../checks/finding.ts';
import { doctorMessages } from '../../messages/commands/doctor.ts';
import type { ClientId } from '../../model/client-id.ts';
import type { NextStep } from '../change/json.ts';
import { nextStepOf } from '../change/text.ts';
import { describeFindings } from '../findings.ts';
import type { View } from '../view.ts';
import { isBlocking } from './report.ts';

/** The result of simulating `doctor --fix --yes`. If it would repair nothing, `obstacle` is the reason to show. */
export interface Rehearsal {
  readonly succeeds: boolean;
  readonly obstacle?: string;
}

interface NextOptions {
  readonly clients: readonly ClientId[];
  readonly now: Date;
  readonly caller?: ClientId;
  readonly rehearse: (wanted: readonly Finding[]) => Promise<Rehearsal>;
}

/**
 * Picks the one next step that `doctor` suggests. Failures come before warnings, and repairs that an AI agent can run
 * come before steps for the user. An agent is told to run `--fix` only if a simulated run repairs something.
 */
export async function nextAfterDiagnosis(
  view: View,
  findings: readonly Finding[],
  { clients, now, caller, rehearse }: NextOptions,
): Promise<NextStep | undefined> {
  const blocking = findings.filter(isBlocking);
  const open = callerFirst(blocking.length > 0 ? blocking : findings.filter(({ status }) => status === 'warn'), caller);
  const fix = (...flags: string[]): string => view.cli(doctorArguments('--fix', clients, ...flags));
  const unasked = open.filter((each) => each.fix?.kind === 'edit' && !each.fix.consent);
  if (unasked.length > 0) {
    const { succeeds, obstacle } = await rehearse(unasked);
    if (succeeds) return { who: 'agent', step: doctorMessages[view.language].agentRepairs, command: fix('--yes') };
    const [blocked] = describeFindings(view, unasked, now);
    if (blocked && obstacle) return { ...nextStepOf({ ...blocked, remedy: obstacle }), command: fix() };
  }
  const told = describeFindings(view, open, now).find(({ remedy }) => blocking.length > 0 || remedy);
  // This step is for the user, so the command has no `--yes`: an AI agent must not consent on the user's behalf.
  return told && { ...nextStepOf(told), ...(told.fixable && { command: fix() }) };
}

function callerFirst(findings: readonly Finding[], caller: ClientId | undefined): Finding[] {
  const rank = ({ clients }: Finding): number => {
    if (!clients) return 0;
    return caller !== undefined && clients.includes(caller) ? 1 : 2;
  };
  return findings.toSorted((a, b) => rank(a) - rank(b));
}
