import type { Server } from '../../clients/resolving/server.ts';
import type { Check, Found } from '../check.ts';
import { locationOf, type JudgedClient, type JudgedFolder } from '../judged-client.ts';
import { entryFaults, type Fault } from './fault.ts';
import { isBroken } from './faults.ts';

type OwnFinding = Found<typeof entryFaults>;

export const entryCheck = { findings: entryFaults, client: checkEntries } satisfies Check;

/**
 * Reports faults in a client's server entries for Studio. A broken entry that overrides a correct one is skipped here,
 * because the `client.shadowed` check reports it.
 */
function checkEntries(judged: JudgedClient): OwnFinding[] {
  const { everywhere, here, folders } = judged;
  const userWide = everywhere.best ? [everywhere.best, ...everywhere.others] : [];
  const worksNowhere = !everywhere.best && !folders.some(({ works }) => works);
  return [
    ...userWide.flatMap(({ server, faults }, index) =>
      faults.map((fault) => faultFinding(judged, server, fault, index === 0 && !here.works)),
    ),
    ...folders.flatMap((folder) => folderEntryFindings(judged, folder, worksNowhere)),
  ];
}

function folderEntryFindings(judged: JudgedClient, folder: JudgedFolder, worksNowhere: boolean): OwnFinding[] {
  const { everywhere, here } = judged;
  if (!folder.best) return [];
  const { server, faults } = folder.best;
  const isHere = folder === here;
  const canShadow = everywhere.best !== undefined && !isBroken(everywhere.best.faults);
  return faults
    .filter(({ definition, status }) => {
      if (definition.source.folder === undefined) return isHere;
      if (canShadow) return isHere && status === 'warn';
      // Skip faults in Claude Code's per-folder (`local`) entries for folders other than the current one. The
      // `client.local-scope` finding covers those entries, and its fix replaces them with one entry for all folders.
      return isHere || definition.source.target.scope !== 'local';
    })
    .map((fault) => faultFinding(judged, server, fault, isHere || worksNowhere));
}

/**
 * Turns a fault in a server's config entry into a finding. `decisive` is false if the client can do without that entry,
 * and the finding is then only a warning.
 */
function faultFinding({ state }: JudgedClient, server: Server, fault: Fault, decisive: boolean): OwnFinding {
  const { definition, ...finding } = fault;
  const status = decisive ? fault.status : 'warn';
  return { ...finding, status, ...locationOf(state, definition.source), subject: { state, server, faults: [fault] } };
}
