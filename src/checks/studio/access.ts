import type { StudioState } from '../../studio/observe.ts';
import type { BridgeUse } from '../bridge-use.ts';
import type { Check, Found } from '../check.ts';
import { accessFindings } from './access.text.ts';

type OwnFinding = Found<typeof accessFindings>;

export const accessCheck = { findings: accessFindings, verdict: checkAccess } satisfies Check;

function checkAccess({ settings, endpoint }: StudioState, bridges: BridgeUse): OwnFinding | undefined {
  if (settings?.enabled) return undefined;
  const usesBridge = bridges !== 'none';
  // If the user turns agent access off by editing the settings file, a running Studio keeps serving, but its stdio
  // bridge obeys the file. So while Studio is serving, this is a failure only if some client uses the bridge.
  const serving = endpoint?.kind === 'serving';
  if (serving && !usesBridge) return undefined;
  const details = { bridge: usesBridge || undefined, serving: serving || undefined };
  return { id: 'studio.access-off', status: 'fail', details };
}
