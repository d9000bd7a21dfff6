import type { StudioState } from '../../studio/observe.ts';
import type { BridgeUse } from '../bridge-use.ts';
import type { Check, Found } from '../check.ts';
import { accessFindings } from './access.text.ts';

type OwnFinding = Found<typeof accessFindings>;

export const accessCheck = { findings: accessFindings, verdict: checkAccess } satisfies Check;

function checkAccess({ settings, endpoint }: StudioState, bridges: BridgeUse): OwnFinding | undefined {
  if (settings?.enabled) return undefined;
  const usesBridge = bridges !== 'none';
  // Agent access is off in Studio's settings file, but a Studio started earlier may still serve HTTP. If so, fail only
  // when a client uses Studio's stdio server, which obeys the file.
  const serving = endpoint?.kind === 'serving';
  if (serving && !usesBridge) return undefined;
  const details = { bridge: usesBridge || undefined, serving: serving || undefined };
  return { id: 'studio.access-off', status: 'fail', details };
}
