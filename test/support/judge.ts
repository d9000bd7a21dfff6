import { judgeClients } from '../../src/checks/judge-clients.ts';
import { joinCauses } from '../../src/checks/same-cause.ts';

/** Runs the client checks, then merges the findings that share a cause, as `doctor` does. */
export const judgeAndJoin = (states, evidence, named) => joinCauses(judgeClients(states, evidence, named));
