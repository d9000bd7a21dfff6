import type { Finding } from '../model/finding.ts';
import type { StudioState } from '../studio/observe.ts';

/** For when a Studio is on the port. */
export function checkAnswer({ endpoint }: StudioState): Finding | undefined {
  if (!endpoint) return undefined;
  const { port } = endpoint;
  switch (endpoint.kind) {
    case 'serving':
      return { id: 'studio.listening', status: 'ok', details: { port, tools: endpoint.tools.length } };
    case 'token-rejected':
      return { id: 'studio.token-rejected', status: 'fail', details: { port } };
    case 'faulty': {
      const { stage, problem } = endpoint;
      return { id: 'studio.not-answering', status: 'fail', details: { port, stage, problem } };
    }
    case 'unrecognised':
      return { id: 'studio.unrecognised', status: 'skipped', details: { port } };
    case 'down':
      return undefined;
  }
}

/** For when nothing is on the port, and nothing keeps Studio from it. */
export function checkRunning({ endpoint, running }: StudioState, bridgesOpenStudio: boolean): Finding | undefined {
  if (endpoint?.kind !== 'down') return undefined;
  const { port, starting } = endpoint;
  if (running === 'yes')
    return { id: 'studio.not-serving', status: 'fail', details: { port, starting: starting || undefined } };
  return {
    id: 'studio.not-running',
    status: bridgesOpenStudio ? 'warn' : 'fail',
    details: { port, uncertain: running === 'unknown' || undefined },
  };
}
