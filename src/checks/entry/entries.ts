import type { Server } from '../../clients/resolving/server.ts';
import type { Check, Found } from '../check.ts';
import { located, type JudgedClient, type JudgedFolder } from '../judged-client.ts';
import { entryFaults, type Fault } from './fault.ts';
import { isBroken } from './faults.ts';

type OwnFinding = Found<typeof entryFaults>;

export const entryCheck = { findings: entryFaults, client: checkEntries } satisfies Check;

/** What is wrong with the entries in use. A narrower entry that hides a right one is `client.shadowed` instead. */
function checkEntries(subject: JudgedClient): OwnFinding[] {
  const { everywhere, here, folders } = subject;
  const general = everywhere.best ? [everywhere.best, ...everywhere.others] : [];
  const worksNowhere = !everywhere.best && !folders.some(({ works }) => works);
  return [
    ...general.flatMap(({ server, faults }, index) =>
      faults.map((fault) => faultFinding(subject, server, fault, index === 0 && !here.works)),
    ),
    ...folders.flatMap((folder) => narrowerFindings(subject, folder, worksNowhere)),
  ];
}

function narrowerFindings(subject: JudgedClient, folder: JudgedFolder, worksNowhere: boolean): OwnFinding[] {
  const { everywhere, here } = subject;
  if (!folder.best) return [];
  const { server, faults } = folder.best;
  const isHere = folder === here;
  const canShadow = everywhere.best !== undefined && !isBroken(everywhere.best.faults);
  return faults
    .filter(({ layer, status }) => {
      if (layer.source.folder === undefined) return isHere;
      if (canShadow) return isHere && status === 'warn';
      // Local entries in other folders go when the user entry comes.
      return isHere || layer.source.target.scope !== 'local';
    })
    .map((fault) => faultFinding(subject, server, fault, isHere || worksNowhere));
}

/** A fault as a finding. One that is not `decisive` breaks nothing that the author is using now. */
function faultFinding({ state }: JudgedClient, server: Server, fault: Fault, decisive: boolean): OwnFinding {
  const { layer, ...finding } = fault;
  const status = decisive ? fault.status : 'warn';
  return { ...finding, status, ...located(state, layer.source), subject: { state, server, faults: [fault] } };
}
