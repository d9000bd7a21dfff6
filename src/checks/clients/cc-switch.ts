import { CLIENTS } from '../../clients/index.ts';
import type { ClientId } from '../../model/client-id.ts';
import type { Check, Found } from '../check.ts';
import type { Evidence } from '../evidence.ts';
import { ccSwitchFindings } from './cc-switch.text.ts';

type OwnFinding = Found<typeof ccSwitchFindings>;

export const ccSwitchCheck = { findings: ccSwitchFindings } satisfies Check;

/** Warns that CC Switch, an app that rewrites clients' settings, may undo a change to these clients. */
export function checkCcSwitch({ hasCcSwitch }: Evidence, changed: readonly ClientId[]): OwnFinding[] {
  const clients = CLIENTS.flatMap(({ id, managedByCcSwitch }) =>
    managedByCcSwitch && changed.includes(id) ? [id] : [],
  );
  return hasCcSwitch && clients.length > 0 ? [{ id: 'client.cc-switch', status: 'warn', clients, details: {} }] : [];
}
