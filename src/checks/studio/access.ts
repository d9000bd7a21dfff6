import type { StudioState } from '../../studio/observe.ts';
import type { BridgeUse } from '../bridge-use.ts';
import type { Check, Found } from '../check.ts';
import { accessFindings } from './access.text.ts';

type OwnFinding = Found<typeof accessFindings>;

export const accessCheck = { findings: accessFindings, verdict: checkAccess } satisfies Check;

function checkAccess({ settings, endpoint }: StudioState, bridges: BridgeUse): OwnFinding | undefined {
  if (settings?.enabled) return undefined;
  const usesBridge = bridges !== 'none';
  // Agent access is off in Studio's settings file, but a Studio that started before it was turned off may still serve
  // HTTP. In that case, fail only if a client uses Studio's stdio server, because that server obeys the settings file.
  const serving = endpoint?.kind === 'serving';
  if (serving && !usesBridge) return undefined;
  const details = { bridge: usesBridge || undefined, serving: serving || undefined };
  return { id: 'studio.access-off', status: 'fail', details };
}
