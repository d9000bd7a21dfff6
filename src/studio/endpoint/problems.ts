/** The stages of probing Studio's MCP server. In `greeting`, we identify Studio by a request that has no token. */
export const PROBE_STAGES = ['greeting', 'handshake', 'tools'] as const;
export const PROBE_PROBLEMS = ['timeout', 'dropped', 'garbled', 'too-large', 'error'] as const;
export const BRIDGE_PROBLEMS = ['not-started', 'ended', 'timeout', 'access-off', 'not-reached', 'refused'] as const;

export type ProbeStage = (typeof PROBE_STAGES)[number];
export type ProbeProblem = (typeof PROBE_PROBLEMS)[number];
