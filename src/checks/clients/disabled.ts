import type { Server } from '../../clients/resolving/server.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Check, Found } from '../check.ts';
import { isBroken } from '../entry/faults.ts';
import { locationOf, type JudgedClient } from '../judged-client.ts';
import { disabledFindings } from './disabled.text.ts';

type OwnFinding = Found<typeof disabledFindings>;

export const disabledCheck = { findings: disabledFindings, client: checkDisabled } satisfies Check;

function checkDisabled(judged: JudgedClient): OwnFinding[] {
  const { everywhere, here, folders } = judged;
  // Skip a block that is only a cached failure (such as "needs auth") if the entry is also broken. The entry's fault is
  // reported by another check, and repairing it clears the cached failure too.
  if (here.best?.server.block?.clear && isBroken(here.best.faults)) return [];
  const userWide = everywhere.best?.server ?? (here.best ? undefined : everywhere.folderView.ignored[0]);
  if (userWide?.block) return [findingFor(judged, userWide, here.works ? 'warn' : 'fail')];

  if (!userWide) {
    const only = here.best?.server ?? here.folderView.ignored.at(-1);
    const isAlone =
      !folders.some(({ works }) => works) &&
      judged.state.locals.every(({ top }) => top.source.folder === only?.top.source.folder);
    return only?.block ? [findingFor(judged, only, isAlone ? 'fail' : 'warn', [here.folderView.folder ?? ''])] : [];
  }

  // List the folders where the server is disabled. Leave out untrusted folders other than the current one, since the
  // user may have left them untrusted on purpose.
  const affected = folders.flatMap((each) => {
    const server = each.best?.server;
    const reason = server?.block?.reason;
    return reason && (each === here || reason !== 'untrusted')
      ? { server, reason, folder: each.folderView.folder }
      : [];
  });
  return [...groupBy(affected, ({ reason }) => reason).values()].map((alike) => {
    const blockedFolders = alike.flatMap(({ folder }) => folder ?? []);
    return findingFor(judged, alike[0].server, 'warn', blockedFolders);
  });
}

function findingFor({ state }: JudgedClient, server: Server, status: 'fail' | 'warn', folders?: string[]): OwnFinding {
  const { block, top } = server;
  const { reason = 'switched-off', key, file = top.source.target.file } = block ?? {};
  const details = { reason, key, folders };
  return { id: 'client.disabled', status, ...locationOf(state, top.source), file, details, subject: { state, server } };
}
