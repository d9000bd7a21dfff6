import { looksLikeStudio } from '../../model/of-studio/program.ts';
import type { PortState } from '../../platform/ports/state.ts';
import type { RunningState } from '../processes.ts';

/** The reply timeout for a program not known to be Studio. It is short so that a hung port is reported within 3 s. */
export const STRANGER_LIMIT_MS = 1800;
/** The timeout for each of Studio's replies. A large project can keep Studio's main process busy for seconds. */
export const STUDIO_LIMIT_MS = 10_000;

export interface PortAndProcesses extends RunningState {
  readonly state: PortState;
}

export function replyLimit(facts: PortAndProcesses): number {
  const { state, running } = facts;
  const isUnnamed = state.kind === 'in-use' && state.name === undefined;
  return isHeldByStudio(facts) || (isUnnamed && running !== 'no') ? STUDIO_LIMIT_MS : STRANGER_LIMIT_MS;
}

export function isHeldByStudio({ state, pids }: PortAndProcesses): boolean {
  return state.kind === 'in-use' && (pids.some((pid) => pid === state.pid) || looksLikeStudio(state.name ?? ''));
}
