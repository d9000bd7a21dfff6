import { portWorks } from '../../studio/endpoint/observe.ts';
import type { StudioState } from '../../studio/observe.ts';
import type { Check, Found } from '../check.ts';
import { portRiskFindings } from './at-risk.text.ts';
import { mayChangePortAtStart } from './may-move.ts';

export const portRiskCheck = { findings: portRiskFindings, studio: checkPortRisk } satisfies Check;

function checkPortRisk(studio: StudioState): Found<typeof portRiskFindings>[] {
  const { endpoint, risk } = studio;
  const works = endpoint && portWorks(endpoint);
  if (!works || mayChangePortAtStart(studio) || !risk || risk.kind === 'none' || risk.kind === 'unknown') return [];
  const range = risk.kind === 'dynamic-range' ? risk.range : undefined;
  return [{ id: 'port.at-risk', status: 'warn', details: { port: endpoint.port, reason: risk.kind, range } }];
}
