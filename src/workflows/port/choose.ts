import { movePortMessages } from '../../messages/commands/move-port.ts';
import { EXIT, UserError } from '../../model/exit.ts';
import { DEFAULT_PORT } from '../../model/of-studio/link.ts';
import { findFreePort } from '../../platform/ports/free-port.ts';
import { fetchRefuses } from '../../platform/ports/risk.ts';
import { inspectPort } from '../../platform/ports/state.ts';
import type { StudioState } from '../../studio/observe.ts';
import { mayMigrate } from '../../studio/settings.ts';
import type { Context } from '../context.ts';

export async function choosePort(context: Context, studio: StudioState, asked: number | 'auto'): Promise<number> {
  const wanted = asked === 'auto' ? await pickFreePort(context, studio) : asked;
  const text = movePortMessages[context.language];
  const refusal = (code: string, cause: string): UserError =>
    new UserError(code, `${cause}\n${text.pickAnother(context.cli('port --set auto'))}`);
  if (fetchRefuses(wanted)) throw refusal('port-unusable', text.refusedByClients(wanted));
  // Refuse Studio's old default port if the settings file has an old `schemaVersion`: a newer Studio would migrate the
  // file to the new default port at startup. Raising `schemaVersion` would stop that, but only Studio may change it.
  if (studio.settings && mayMigrate({ ...studio.settings, port: wanted }))
    throw refusal('port-unusable', text.wouldMove(wanted, DEFAULT_PORT));
  if (asked === 'auto') return wanted;

  const isOwn = wanted === studio.link.port;
  if (isOwn && studio.endpoint && studio.endpoint.kind !== 'down') return wanted;
  const state = await inspectPort(context.host, wanted, { bind: !isOwn || studio.running === 'no' });
  if (state.kind === 'blocked') throw new UserError('network-unreachable', text.blocked, EXIT.inconclusive);
  if (state.kind === 'reserved') throw refusal('port-reserved', text.reserved(wanted));
  if (state.kind === 'in-use') throw refusal('port-in-use', text.inUse(wanted, context.mask(state.name)));
  return wanted;
}

async function pickFreePort({ host, language, terminal, style }: Context, { link }: StudioState): Promise<number> {
  const text = movePortMessages[language];
  const free = await findFreePort(host, link.endpoint === 'serving' ? link.port : undefined);
  if (free.kind === 'blocked') throw new UserError('network-unreachable', text.blocked, EXIT.inconclusive);
  if (free.kind === 'none') throw new UserError('no-free-port', text.noneFree);
  if (free.dynamicRange) terminal.tell(`${style.mark('warn')} ${text.mayBeTaken(free.port)}`);
  return free.port;
}
