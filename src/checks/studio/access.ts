import type { StudioState } from '../../studio/observe.ts';
import type { Check, ClientUse, Found } from '../check.ts';
import { accessFindings } from './access.text.ts';

type OwnFinding = Found<typeof accessFindings>;

export const accessCheck = { findings: accessFindings, verdict: checkAccess } satisfies Check;

function checkAccess({ settings, endpoint }: StudioState, { bridges }: ClientUse): OwnFinding | undefined {
  if (settings?.enabled) return undefined;
  const usesBridge = bridges !== 'none';
  // A running Studio ignores a hand edit that turns access off, but its bridge obeys it, so only bridge clients fail.
  const serving = endpoint?.kind === 'serving';
  if (serving && !usesBridge) return undefined;
  const details = { bridge: usesBridge || undefined, serving: serving || undefined };
  return { id: 'studio.access-off', status: 'fail', details };
}
