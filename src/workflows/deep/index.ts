import { crashFinding } from '../../checks/crash.ts';
import { judgeTrial } from '../../checks/deep/answer.ts';
import { judgeBridge } from '../../checks/deep/bridge.ts';
import { planTrial, skippedTrial, type Trial } from '../../checks/deep/trial.ts';
import type { Finding } from '../../checks/finding.ts';
import { joinDeepCauses } from '../../checks/same-cause.ts';
import { clientName } from '../../clients/index.ts';
import { doctorMessages } from '../../messages/commands/doctor.ts';
import { withScratch } from '../../platform/processes/scratch.ts';
import { probeBridge, type BridgeOutcome } from '../../studio/endpoint/bridge-probe.ts';
import { withLogMarks } from '../../studio/endpoint/deep-visit.ts';
import type { Context } from '../context.ts';
import { printCheckStacks } from '../debug.ts';
import type { Diagnosis } from '../diagnose.ts';
import { askClient } from './ask-client.ts';
import { bridgeFacts } from './bridge-facts.ts';
import { bridgeEnvironment } from './environment.ts';
import { probeRelay } from './relay.ts';
import type { TrialSpace } from './throw-away-home.ts';

export async function deepFindings({ host, terminal, language }: Context, diagnosis: Diagnosis): Promise<Finding[]> {
  const { clients, evidence } = diagnosis;
  const bridges = await bridgeFacts(host, diagnosis);
  const trials: Trial[] = [];
  const untried: Finding[] = [];
  for (const state of clients) {
    const ofRelay = await probeRelay(host, state, evidence).catch((error: unknown) =>
      crashFinding('deep', error, state.id),
    );
    if (ofRelay) {
      untried.push(ofRelay);
      continue;
    }
    const plan = planTrial(state, evidence, bridges);
    if (typeof plan === 'string') untried.push(skippedTrial(state, plan));
    else if (plan) trials.push(plan);
  }
  const { port, token } = evidence.link;
  if (trials.length === 0 || port === undefined || !token) return joinDeepCauses([], untried);

  const waiting = new Set(trials);
  const label = (): string => doctorMessages[language].asking([...waiting].map(({ state }) => clientName(state.id)));
  const tried = await terminal
    .busy(label(), (relabel) => {
      const onDone = (trial: Trial): void => {
        if (waiting.delete(trial) && waiting.size > 0) relabel(label());
      };
      return withLogMarks(port, token, () => withScratch((scratch) => runTrials({ host, scratch }, trials, onDone)));
    })
    .catch((error: unknown) => [crashFinding('deep', error)]);
  printCheckStacks(host, tried);
  return joinDeepCauses(tried, untried);
}

async function runTrials(
  space: TrialSpace,
  trials: readonly Trial[],
  onDone: (trial: Trial) => void,
): Promise<Finding[]> {
  const probes = new Map<string, Promise<BridgeOutcome>>();

  async function run(trial: Trial): Promise<Finding> {
    const { state, bridge } = trial;
    if (!bridge) return judgeTrial(trial, await askClient(space, trial));
    const key = JSON.stringify(bridge);
    const probe = probes.get(key) ?? probeBridge(space.scratch, bridge, bridgeEnvironment(space.host));
    probes.set(key, probe);
    const outcome = await probe;
    const answer = outcome === 'answers' ? await askClient(space, trial) : undefined;
    // If we did not run the agent app, or could not, report the result of our own test of Studio's stdio bridge.
    const isUnasked = answer === undefined || answer === 'cannot-be-asked' || answer === 'not-on-path';
    return isUnasked ? judgeBridge(state, bridge, outcome) : judgeTrial(trial, answer);
  }

  const runOrSkip = (trial: Trial): Promise<Finding> =>
    run(trial).catch((error: unknown) => crashFinding('deep', error, trial.state.id));
  const first = await Promise.all(
    trials.map(async (trial) => {
      const finding = await runOrSkip(trial);
      if (!needsSecondTrial(finding)) onDone(trial);
      return { trial, finding };
    }),
  );
  const findings: Finding[] = [];
  for (const { trial, finding } of first) {
    findings.push(needsSecondTrial(finding) ? await runOrSkip(trial) : finding);
    onDone(trial);
  }
  return findings;
}

/** Whether an app unexpectedly failed to connect. Its test is then rerun alone, as parallel tests can time out. */
function needsSecondTrial({ id, status }: Finding): boolean {
  return id === 'client.disagrees' && status === 'fail';
}
