import type { StudioState } from '../../studio/observe.ts';
import type { Check, Found } from '../check.ts';
import { answerFindings } from './answer.text.ts';

export const answerCheck = { findings: answerFindings, verdict: checkAnswer } satisfies Check;

function checkAnswer({ endpoint }: StudioState): Found<typeof answerFindings> | undefined {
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
