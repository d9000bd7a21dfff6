import { allServers } from '../../clients/observe.ts';
import type { Check, Found } from '../check.ts';
import { locationOf, type JudgedClient } from '../judged-client.ts';
import { exposureFindings } from './exposure.text.ts';

type OwnFinding = Found<typeof exposureFindings>;

export const exposureCheck = { findings: exposureFindings, client: checkExposure } satisfies Check;

function checkExposure({ state, evidence }: JudgedClient): OwnFinding[] {
  const token = evidence.link.token?.reveal();
  if (token === undefined) return [];
  return [
    ...allServers(state).flatMap(({ definitions }) => definitions),
    ...state.misplaced.map((entry) => ({ source: entry, raw: entry.raw })),
  ].flatMap(({ source, raw }): OwnFinding[] => {
    const seen = evidence.exposure.get(source.target.file);
    if ((seen !== 'tracked' && seen !== 'linked') || !JSON.stringify(raw).includes(token)) return [];
    const details = seen === 'linked' ? { linked: true } : {};
    return [{ id: 'client.token-exposed', status: 'warn', ...locationOf(state, source), details }];
  });
}
