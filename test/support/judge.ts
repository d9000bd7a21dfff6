import { judgeClients } from '../../src/checks/judge-clients.ts';
import { joinCauses } from '../../src/checks/same-cause.ts';

/** The findings about these clients as a diagnosis has them: judged, then joined by cause. */
export const judgeAndJoin = (states, evidence, named) => joinCauses(judgeClients(states, evidence, named));
