import { portMessages } from '../../messages/commands/port.ts';
import { EXIT, UserError } from '../../model/exit.ts';
import { findFreePort, USABLE_PORTS } from '../../platform/ports/free-port.ts';
import { detectIsolation, mayHaveOwnLoopback } from '../../platform/isolation.ts';
import { inRange } from '../../platform/windows/netsh.ts';
import { portResult } from '../../report/port.ts';
import type { Result } from '../../report/view.ts';
import { surveyPort } from '../../studio/endpoint/port-survey.ts';
import type { Context } from '../context.ts';

interface PortRequest {
  readonly port?: string;
  readonly free?: boolean;
  readonly set?: string;
  readonly yes?: boolean;
  readonly dryRun?: boolean;
  readonly waitSeconds?: number;
}

export async function port(context: Context, request: PortRequest): Promise<Result> {
  const { host, profile, terminal, language } = context;
  const { set, yes = false, dryRun = false, waitSeconds } = request;
  const say = portMessages[language];
  if (request.port !== undefined && (request.free || set !== undefined)) {
    throw new UserError('usage', say.portWithFlag(request.free ? '--free' : '--set'), EXIT.usage);
  }
  if (request.free) return freePort(context);

  if (set !== undefined) {
    const target = toHalfWidth(set) === 'auto' ? 'auto' : parsePort(set, say.badTarget);
    const { movePort } = await import('./move.ts');
    return movePort(context, { port: target, yes, dryRun, waitSeconds });
  }

  const asked = request.port === undefined ? undefined : parsePort(request.port, say.badPort);
  return portResult(context, await terminal.busy(say.looking, () => surveyPort(host, profile, asked)));
}

/** `port --free`: prints a free port. Scripts read the number from stdout, so all other messages go to stderr. */
async function freePort({ host, terminal, language }: Context): Promise<Result> {
  const say = portMessages[language];
  const [found, isolation] = await terminal.busy(say.searching, () =>
    Promise.all([findFreePort(host), detectIsolation(host)]),
  );
  if (found.kind === 'blocked' || isolation?.kind === 'sandbox') {
    throw new UserError('network-unreachable', `${say.unseen.sandbox}\n${say.runOutside.sandbox}`, EXIT.inconclusive);
  }
  if (found.kind === 'none') throw new UserError('no-free-port', say.noFreePort);

  const checkedIn = mayHaveOwnLoopback(isolation) ? isolation?.kind : undefined;
  if (checkedIn) terminal.tell(say.freeHereOnly[checkedIn]);
  if (found.dynamicRange) terminal.tell(say.cannotAvoid(found.dynamicRange));
  return {
    exit: EXIT.ok,
    json: { port: found.port, dynamicRange: found.dynamicRange, checkedIn },
    text: String(found.port),
  };
}

function parsePort(text: string, complaint: string): number {
  const digits = toHalfWidth(text);
  if (/^\d+$/.test(digits) && inRange(USABLE_PORTS, Number(digits))) return Number(digits);
  throw new UserError('usage', complaint, EXIT.usage);
}

/** Trims and lower-cases text, and converts the full-width characters of Japanese and Chinese input to ASCII. */
function toHalfWidth(text: string): string {
  return text.normalize('NFKC').trim().toLowerCase();
}
