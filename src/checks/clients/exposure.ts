import { allServers } from '../../clients/observe.ts';
import type { Finding } from '../../model/finding.ts';
import { located, type Case } from './standing.ts';

/** Studio's current token is written in a file that git tracks. */
export function exposureFindings({ state, evidence }: Case): Finding[] {
  const token = evidence.link.token?.reveal();
  if (token === undefined) return [];
  return [
    ...allServers(state).flatMap(({ layers }) => layers),
    ...state.strays.map((stray) => ({ source: stray, raw: stray.raw })),
  ]
    .filter(
      ({ source, raw }) =>
        evidence.exposure.get(source.target.file) === 'tracked' && JSON.stringify(raw).includes(token),
    )
    .map(({ source }) => ({ id: 'client.token-exposed', status: 'warn', ...located(state, source), details: {} }));
}
