import type { StudioState } from '../../studio/observe.ts';
import type { Check, Found } from '../check.ts';
import { mayChangePortAtStart } from './may-move.ts';
import { portTakenFindings } from './taken.text.ts';

export const portTakenCheck = { findings: portTakenFindings, verdict: checkPortTaken } satisfies Check;

function checkPortTaken(studio: StudioState): Found<typeof portTakenFindings> | undefined {
  const { endpoint } = studio;
  if (endpoint?.kind !== 'down' || mayChangePortAtStart(studio)) return undefined;
  const { port, state } = endpoint;
  if (state.kind === 'reserved') return { id: 'port.reserved', status: 'fail', details: { port, range: state.range } };
  if (state.kind !== 'in-use') return undefined;
  const { pid, name, rule } = state;
  return { id: 'port.in-use', status: 'fail', details: { port, pid, name, rule } };
}
