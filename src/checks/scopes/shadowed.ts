import type { Server } from '../../clients/resolving/server.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Check, Found } from '../check.ts';
import type { Fault } from '../entry/fault.ts';
import { isBroken } from '../entry/faults.ts';
import { judgeServer, locationOf, type JudgedClient } from '../judged-client.ts';
import { shadowedFindings } from './shadowed.text.ts';

type OwnFinding = Found<typeof shadowedFindings>;

export const shadowedCheck = { findings: shadowedFindings, client: checkShadowed } satisfies Check;

interface Shadow {
  readonly fault: Fault;
  readonly dormant?: OwnFinding['details']['dormant'];
}

const STATUS = { active: 'fail', unapproved: 'warn', 'missing-folder': 'warn', 'unused-key': 'note' } as const;

/** Finds a folder's faulty entry for Studio that overrides a correct user-wide entry. Each file gets one finding. */
function checkShadowed(judged: JudgedClient): OwnFinding[] {
  const { best } = judged.everywhere;
  if (!best || isBroken(best.faults)) return [];
  const groups = groupBy(
    shadowsOf(judged),
    ({ dormant, fault }) => `${dormant} ${fault.definition.source.target.file}`,
  );
  return [...groups.values()].map((group) => findingFor(judged, group));
}

function shadowsOf({ state, evidence, folders }: JudgedClient): Shadow[] {
  const shadow = (faults: readonly Fault[], dormant?: Shadow['dormant']): Shadow[] => {
    const fault = faults.find(({ status, definition }) => status === 'fail' && definition.source.folder !== undefined);
    return fault ? [{ fault, dormant }] : [];
  };
  // Checks an entry that the client does not load now but may load later, such as one that awaits approval. An invalid
  // entry is skipped, because the client will never load it.
  const dormantShadow = (server: Server, dormant: Shadow['dormant']): Shadow[] =>
    server.entry.kind === 'invalid' ? [] : shadow(judgeServer(state, server, evidence.link).faults, dormant);
  return [
    ...folders.flatMap(({ best }) => shadow(best?.faults ?? [])),
    // Also check project entries that await the user's approval, since they can still override the user-wide entry.
    // Claude Code offers to approve them, and `claude -p` loads them without asking.
    ...folders
      .flatMap(({ folderView }) => folderView.ignored.filter(({ block }) => block?.reason === 'unapproved'))
      .flatMap((server) => dormantShadow(server, 'unapproved')),
    ...state.locals.flatMap((local) => (local.dormant ? dormantShadow(local, local.dormant) : [])),
  ];
}

function findingFor({ state }: JudgedClient, group: readonly [Shadow, ...Shadow[]]): OwnFinding {
  const [{ fault, dormant }] = group;
  const all = group.map((shadow) => shadow.fault.definition);
  const byFolderAndName = new Map(all.map((each) => [`${each.source.folder} ${each.name}`, each]));
  const definitions = [...byFolderAndName.values()];
  const ports = fault.id === 'client.port-mismatch' && { found: fault.details.found, expected: fault.details.expected };
  const folders = [...new Set(definitions.flatMap(({ source }) => source.folder ?? []))];
  return {
    id: 'client.shadowed',
    status: STATUS[dormant ?? 'active'],
    ...locationOf(state, fault.definition.source),
    details: { reason: fault.id, folders, ...ports, dormant },
    subject: { state, definitions },
  };
}
