import type { ClientState } from '../clients/observe.ts';
import { guarded } from './crash.ts';
import type { Evidence } from './evidence.ts';
import { checksAt, type Finding } from './finding.ts';
import { judgeFolders, type JudgedClient } from './judged-client.ts';
import { asFarAsConfirmed } from './unconfirmed.ts';

/**
 * Runs every check of the clients. A fault is found once for each client and folder that it affects, and `joinCauses`
 * merges those findings. `named` is true when the author asked about exactly these clients.
 */
export function judgeClients(states: readonly ClientState[], evidence: Evidence, named: boolean): Finding[] {
  const judgedClients: JudgedClient[] = [];
  const judge = (state: ClientState): Finding[] => {
    const client = judgeFolders(state, evidence);
    const found = findingsAbout(client);
    judgedClients.push(client);
    return found;
  };
  const findings = states.flatMap((state) => guarded(state.id, () => judge(state), state.id));
  return [...findings, ...checksAt('clients').flatMap((check) => check(judgedClients, named, evidence))];
}

/** Runs the stages of one client. The `working` stage runs only if nothing else stops the client from connecting. */
function findingsAbout(client: JudgedClient): Finding[] {
  const at = (stage: 'files' | 'client' | 'working'): Finding[] =>
    checksAt(stage)
      .flatMap((check) => check(client))
      .map((finding) => asFarAsConfirmed(client.state.client, finding));
  const isMainFileUnread = client.everywhere.folderView.damaged.some(({ source }) => !source.optional);
  if (isMainFileUnread) return [...(client.here.works ? at('working') : []), ...at('files')];

  const findings = [...at('files'), ...at('client')];
  const isStopped = findings.some(({ status, subject }) => status === 'fail' || subject?.stopsAllCalls);
  return isStopped ? findings : [...at('working'), ...findings];
}
