import type { Server } from '../../clients/resolving/server.ts';
import type { Finding } from '../../model/finding.ts';
import { located, type Case } from './standing.ts';

/** The entry is there, but something that only the author may change keeps the client from using it. */
export function disabledFindings(subject: Case): Finding[] {
  const { everywhere, here, folders } = subject;
  const general = everywhere.best?.server ?? (here.best ? undefined : everywhere.outlook.ignored[0]);
  if (general?.block) return [findingFor(subject, general, here.works ? 'warn' : 'fail')];

  if (!general) {
    // With no entry that holds everywhere, this folder is all there is.
    const only = here.best?.server ?? here.outlook.ignored.at(-1);
    const isAlone =
      !folders.some(({ works }) => works) &&
      subject.state.locals.every(({ top }) => top.source.folder === only?.top.source.folder);
    return only?.block ? [findingFor(subject, only, isAlone ? 'fail' : 'warn', [here.outlook.folder ?? ''])] : [];
  }

  // That the author distrusts some other folder is no news to them.
  const affected = folders.filter(
    (each) => each.best?.server.block && (each === here || each.best.server.block.reason !== 'untrusted'),
  );
  const reasons = new Set(affected.map(({ best }) => best?.server.block?.reason));
  return [...reasons].flatMap((reason) => {
    const alike = affected.filter(({ best }) => best?.server.block?.reason === reason);
    const server = alike[0]?.best?.server;
    return server
      ? [
          findingFor(
            subject,
            server,
            'warn',
            alike.flatMap(({ outlook }) => outlook.folder ?? []),
          ),
        ]
      : [];
  });
}

function findingFor({ state }: Case, { block, top }: Server, status: 'fail' | 'warn', folders?: string[]): Finding {
  const { reason = 'switched-off', key, file = top.source.target.file } = block ?? {};
  return { id: 'client.disabled', status, ...located(state, top.source), file, details: { reason, key, folders } };
}
