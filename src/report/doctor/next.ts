import { doctorArguments } from '../../checks/client-phrases.ts';
import type { Finding } from '../../checks/finding.ts';
import { doctorMessages } from '../../messages/commands/doctor.ts';
import type { ClientId } from '../../model/client-id.ts';
import type { NextStep } from '../change/json.ts';
import { nextStepOf } from '../change/text.ts';
import { tellFindings } from '../findings.ts';
import type { View } from '../view.ts';
import { leavesStudioUnchecked } from './report.ts';

/**
 * The one next step after a diagnosis. Failures come before warnings, and repairs that an agent can run come before
 * steps that need the author.
 */
export function nextAfterDiagnosis(
  view: View,
  findings: readonly Finding[],
  clients: readonly ClientId[],
  now: Date,
): NextStep | undefined {
  const grave = findings.filter((each) => each.status === 'fail' || leavesStudioUnchecked(each));
  const open = grave.length > 0 ? grave : findings.filter(({ status }) => status === 'warn');
  const fix = (...flags: string[]): string => view.cli(doctorArguments('--fix', clients, ...flags));
  if (open.some((each) => each.fix?.kind === 'edit' && !each.fix.consent)) {
    return { who: 'agent', step: doctorMessages[view.language].agentRepairs, command: fix('--yes') };
  }
  const told = tellFindings(view, open, now).find(({ remedy }) => grave.length > 0 || remedy);
  // A repair that needs consent must be run by the author, not by an agent.
  return told && { ...nextStepOf(told), ...(told.fixable && { command: fix() }) };
}
