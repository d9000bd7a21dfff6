import { BUILT_IN_TOOLS } from '../../model/of-studio/tools.ts';
import { preApprovalFix } from '../../repairs/tool-rules.ts';
import { writeDraft } from '../changing/commit.ts';
import { ALWAYS_ASK } from '../changing/consent.ts';
import { createPlanner } from '../changing/planner.ts';
import type { Diagnosis } from '../diagnose.ts';
import { canCall, hasEverCalled } from './first-call.ts';
import { quietly, type App, type Guide, type Step } from './guide.ts';

/** Offers to let a newly connected agent app call Studio's tools without asking each time. The default answer is no. */
export function preApprovalSteps(guide: Guide, app: App, diagnosis: Diagnosis): Step[] {
  const { clients, evidence } = diagnosis;
  const [state] = clients;
  const server = state?.everywhere.servers[0];
  if (!state || !server || !canCall(diagnosis) || hasEverCalled(app, diagnosis)) return [];
  const accessTo = state.client.toolUse?.access?.(state.reader, server);
  const asks = (evidence.tools ?? BUILT_IN_TOOLS).some((tool) => accessTo?.(tool).verdict === 'asks');
  const fix = asks ? preApprovalFix(state, server, undefined, true) : undefined;
  if (fix?.kind !== 'edit') return [];

  const take: Step['take'] = async () => {
    const planner = createPlanner(quietly(guide), ALWAYS_ASK);
    await planner.add(fix.edits, evidence.link, fix.consent);
    await writeDraft(guide, planner.draft(), { command: 'setup' });
    return 'tried';
  };
  return [{ keys: [`pre-approval of ${app.id}`], take }];
}
