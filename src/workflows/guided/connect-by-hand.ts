import type { Finding } from '../../checks/finding.ts';
import { FOLLOWED_APP_IDS } from '../../clients/by-hand/index.ts';
import { doctorMessages } from '../../messages/commands/doctor.ts';
import { EXIT } from '../../model/exit.ts';
import { ASKING } from '../changing/consent.ts';
import type { Context } from '../context.ts';
import { diagnose, type Diagnosis } from '../diagnose.ts';
import { pickClients } from '../pick-clients.ts';
import { setup } from '../setup/index.ts';
import { show } from './show.ts';

/**
 * If no app is set up, offers to connect the installed apps that have no config file, and waits until Studio's log shows
 * each picked app. Gives whether the author picked any.
 */
export async function offerAppsWithoutFile(context: Context, { findings, studio }: Diagnosis): Promise<boolean> {
  const isNoneSetUp = findings.some(
    ({ id, status }) => status === 'fail' && (id === 'client.not-configured' || id === 'client.not-connected'),
  );
  const offered = FOLLOWED_APP_IDS.filter((id) => isUnseen(findings, id));
  if (!isNoneSetUp || offered.length === 0 || studio.link.endpoint !== 'serving') return false;

  const { terminal, style } = context;
  const text = doctorMessages[context.language];
  const picked = await pickClients(context, offered, offered);
  for (const id of picked) {
    // An entry for the relay holds no token, so it may be shown as well as copied.
    const result = await setup(context, {
      ...ASKING,
      clients: [id],
      scope: 'user',
      transport: 'relay',
      copy: true,
      print: true,
    });
    show(context, result);
    if (result.exit !== EXIT.ok) continue;
    const hasConnected = async (): Promise<boolean> =>
      !isUnseen((await diagnose(context, { clients: [id], studio })).findings, id);
    if (await terminal.waitUntil(text.waiting, hasConnected)) terminal.print(`${style.mark('ok')} ${text.seen}\n`);
  }
  return picked.length > 0;
}

function isUnseen(findings: readonly Finding[], app: string): boolean {
  return findings.some(({ id, clients }) => id === 'client.not-connected' && clients?.includes(app));
}
