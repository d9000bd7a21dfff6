import { causeOf } from '../../checks/crash.ts';
import { mayReachGit, type Evidence } from '../../checks/evidence.ts';
import { allServers, type ClientState } from '../../clients/observe.ts';
import { createReader, type Reader } from '../../clients/reading/reader.ts';
import { atScope } from '../../clients/resolving/at-scope.ts';
import { setupMessages } from '../../messages/commands/setup.ts';
import type { ClientId } from '../../model/client-id.ts';
import { UserError } from '../../model/exit.ts';
import { SERVER_NAME } from '../../model/of-studio/link.ts';
import { connectionFor, type WantedEntry } from '../../repairs/connect.ts';
import type { StudioState } from '../../studio/observe.ts';
import { relayFailsHere } from '../changing/relay-trial.ts';
import type { Context } from '../context.ts';
import { executableFor, gatherEvidence } from '../evidence.ts';
import { observeWithSpinner } from '../observe-with-spinner.ts';
import { observeClients } from '../observe-clients.ts';
import { namedStudio } from './named-studio.ts';
import type { SetupOptions } from './options.ts';

export interface Prepared {
  readonly studio: StudioState;
  readonly evidence: Evidence;
  /** Reads the agent apps' config files as they were before `setup` changed anything. */
  readonly reader: Reader;
  readonly targets: readonly { readonly state: ClientState; readonly wanted: WantedEntry }[];
}

/**
 * Gathers what `setup` needs: Studio's port and token, whether our relay runs here, and, if needed, Studio's
 * executable. `ids` lists the agent apps to set up. Pass none for an app that has no config file.
 */
export async function prepare(context: Context, ids: readonly ClientId[], options: SetupOptions): Promise<Prepared> {
  const { host } = context;
  const named = options.studio === undefined ? undefined : namedStudio(context, options.studio);
  const studio = await observeWithSpinner(context);
  requireSettings(context, studio);

  const reader = createReader(host);
  const { clients, crashes } = observeClients(host, studio.link, ids, { reader, withMisplaced: false });
  if (crashes[0])
    throw new Error(`The settings of ${crashes[0].clients?.join()} could not be examined`, {
      cause: causeOf(crashes[0]),
    });
  const targets = clients.flatMap((state) => {
    const destination = state.destinations[options.scope];
    const wanted = destination && { destination, transport: options.transport, namedExecutable: named !== undefined };
    return wanted ? [{ state, wanted }] : [];
  });
  const files = targets.map(({ wanted }) => wanted.destination.target.file);
  const seen = await gatherEvidence(host, studio, clients, { moreFiles: files });
  const choosesRelay = ({ state, wanted }: Prepared['targets'][number]): boolean => {
    // `--print` and `--copy` always generate a new server entry, so with those flags ignore the existing one.
    const { server } = options.print || options.copy ? {} : atScope(reader, state.client, options.scope, studio.link);
    const definition = server?.top ?? { source: wanted.destination, name: SERVER_NAME };
    return connectionFor(state, definition, wanted, seen, server) === 'relay';
  };
  const triesRelay = !options.transport && (ids.length > 0 ? targets.some(choosesRelay) : !seen.behindWsl);
  const relayFails = triesRelay && (await relayFailsHere(context, options));
  const mayNeedBridge =
    relayFails ||
    options.transport === 'stdio' ||
    (options.transport === 'http' && clients.some(({ client }) => !client.dialect.http)) ||
    options.scope === 'project' ||
    seen.behindWsl ||
    [...seen.exposure.keys()].some((file) => mayReachGit(seen, file)) ||
    clients.some((state) => allServers(state).some(({ entry, launch }) => entry.kind !== 'http' && !launch?.relay));
  const executable =
    named ??
    (mayNeedBridge
      ? await executableFor(host, observeClients(host, studio.link, [], { reader, withMisplaced: false }).clients)
      : undefined);
  return { studio, evidence: { ...seen, executable, relayFails }, reader, targets };
}

function requireSettings({ language, mask, cli }: Context, { settingsFile, profile, link }: StudioState): void {
  const text = setupMessages[language];
  if (settingsFile.kind === 'no-profile') throw new UserError('no-profile', text.noProfile(mask(profile.dir)));
  if (settingsFile.kind === 'damaged' || settingsFile.kind === 'inaccessible' || link.endpoint === 'refusing') {
    throw new UserError('studio-not-ready', text.studioNotReady(cli('doctor')));
  }
}
