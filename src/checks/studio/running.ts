import type { StudioState } from '../../studio/observe.ts';
import type { BridgeUse } from '../bridge-use.ts';
import type { Check, Found } from '../check.ts';
import { runningFindings } from './running.text.ts';

type OwnFinding = Found<typeof runningFindings>;

export const runningCheck = { findings: runningFindings, verdict: checkRunning } satisfies Check;

function checkRunning({ endpoint, running }: StudioState, bridges: BridgeUse): OwnFinding | undefined {
  if (endpoint?.kind !== 'down') return undefined;
  const { port, starting } = endpoint;
  if (running === 'yes')
    return { id: 'studio.not-serving', status: 'fail', details: { port, starting: starting || undefined } };
  return {
    id: 'studio.not-running',
    status: bridges === 'all-can-start' ? 'warn' : 'fail',
    details: { port, uncertain: running === 'unknown' || undefined },
  };
}
