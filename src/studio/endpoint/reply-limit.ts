import { looksLikeStudio } from '../../model/of-studio/program.ts';
import type { PortState } from '../../platform/ports/state.ts';
import type { Traces } from '../processes.ts';

/** The timeout for a program that is not Studio. A silent port must be reported within 3 s, start-up and naming its holder included. */
export const STRANGER_LIMIT_MS = 1800;
/** The timeout for each of Studio's replies. Studio answers from its main process, which a large project can keep busy for seconds. */
export const STUDIO_LIMIT_MS = 10_000;

/** Who holds a port, and what is known of Studio's processes. */
export interface Holding extends Traces {
  readonly state: PortState;
}

/** How long a silent port is waited for. While Studio may be open, a holder that could not be named may be Studio. */
export function replyLimit(holding: Holding): number {
  const { state, running } = holding;
  const isUnnamed = state.kind === 'in-use' && state.name === undefined;
  return isHeldByStudio(holding) || (isUnnamed && running !== 'no') ? STUDIO_LIMIT_MS : STRANGER_LIMIT_MS;
}

export function isHeldByStudio({ state, pids }: Holding): boolean {
  return state.kind === 'in-use' && (pids.some((pid) => pid === state.pid) || looksLikeStudio(state.name ?? ''));
}
