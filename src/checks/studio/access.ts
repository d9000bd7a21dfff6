import type { StudioState } from '../../studio/observe.ts';
import type { BridgeUse } from '../bridge-use.ts';
import type { Check, Found } from '../check.ts';
import { accessFindings } from './access.text.ts';

type OwnFinding = Found<typeof accessFindings>;

export const accessCheck = { findings: accessFindings, verdict: checkAccess } satisfies Check;

function checkAccess({ settings, endpoint }: StudioState, bridges: BridgeUse): OwnFinding | undefined {
  if (settings?.enabled) return undefined;
  const usesBridge = bridges !== 'none';
  // Studio's settings file has agent access off, but a Studio started before that edit still serves HTTP. In that case,
  // fail only if a client connects through Studio's stdio server, which obeys the file.
  const serving = endpoint?.kind === 'serving';
  if (serving && !usesBridge) return undefined;
  const details = { bridge: usesBridge || undefined, serving: serving || undefined };
  return { id: 'studio.access-off', status: 'fail', details };
}
