import type { Server } from '../../clients/resolving/server.ts';
import type { Check, Found } from '../check.ts';
import { located, type JudgedClient, type JudgedFolder } from '../judged-client.ts';
import { entryFaults, type Fault } from './fault.ts';
import { isBroken } from './faults.ts';

type OwnFinding = Found<typeof entryFaults>;

export const entryCheck = { findings: entryFaults, client: checkEntries } satisfies Check;

/**
 * Reports the faults of the entries in use. A folder's entry that overrides a correct one is left to `client.shadowed`.
 */
function checkEntries(judged: JudgedClient): OwnFinding[] {
  const { everywhere, here, folders } = judged;
  const general = everywhere.best ? [everywhere.best, ...everywhere.others] : [];
  const worksNowhere = !everywhere.best && !folders.some(({ works }) => works);
  return [
    ...general.flatMap(({ server, faults }, index) =>
      faults.map((fault) => faultFinding(judged, server, fault, index === 0 && !here.works)),
    ),
    ...folders.flatMap((folder) => narrowerFindings(judged, folder, worksNowhere)),
  ];
}

function narrowerFindings(judged: JudgedClient, folder: JudgedFolder, worksNowhere: boolean): OwnFinding[] {
  const { everywhere, here } = judged;
  if (!folder.best) return [];
  const { server, faults } = folder.best;
  const isHere = folder === here;
  const canShadow = everywhere.best !== undefined && !isBroken(everywhere.best.faults);
  return faults
    .filter(({ definition, status }) => {
      if (definition.source.folder === undefined) return isHere;
      if (canShadow) return isHere && status === 'warn';
      // Faults of local entries in other folders are not reported: the fix that adds a user entry removes those
      // entries.
      return isHere || definition.source.target.scope !== 'local';
    })
    .map((fault) => faultFinding(judged, server, fault, isHere || worksNowhere));
}

/** Turns a fault into a finding. A fault that is not `decisive` breaks nothing in use now, and is only a warning. */
function faultFinding({ state }: JudgedClient, server: Server, fault: Fault, decisive: boolean): OwnFinding {
  const { definition, ...finding } = fault;
  const status = decisive ? fault.status : 'warn';
  return { ...finding, status, ...located(state, definition.source), subject: { state, server, faults: [fault] } };
}
