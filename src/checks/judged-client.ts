import type { ClientState } from '../clients/observe.ts';
import type { FolderView } from '../clients/resolving/folder-view.ts';
import { isOurName } from '../clients/resolving/recognise.ts';
import type { Server } from '../clients/resolving/server.ts';
import type { Source } from '../clients/source.ts';
import type { StudioLink } from '../model/of-studio/link.ts';
import type { FindingFields } from './define-finding.ts';
import type { Fault } from './entry/fault.ts';
import { faultsOf, isBroken } from './entry/faults.ts';
import type { Evidence } from './evidence.ts';

export interface JudgedServer {
  readonly server: Server;
  readonly faults: readonly Fault[];
  readonly works: boolean;
}

/** The check results for the Studio server entries that a client loads when started in one folder. */
export interface JudgedFolder {
  readonly folderView: FolderView;
  /** A client can have several servers for Studio and needs only one. This is the server that is closest to working. */
  readonly best?: JudgedServer;
  readonly others: readonly JudgedServer[];
  readonly works: boolean;
}

export interface JudgedClient {
  readonly state: ClientState;
  readonly evidence: Evidence;
  readonly everywhere: JudgedFolder;
  readonly here: JudgedFolder;
  /** The checked folders, in order: the working folder, Studio's open projects, folders in the client's settings. */
  readonly folders: readonly JudgedFolder[];
}

export function judgeFolders(state: ClientState, evidence: Evidence): JudgedClient {
  const here = judgeFolder(state, state.here, evidence.link);
  const elsewhere = state.elsewhere.map((folderView) => judgeFolder(state, folderView, evidence.link));
  const everywhere = judgeFolder(state, state.everywhere, evidence.link);
  return { state, evidence, everywhere, here, folders: [here, ...elsewhere] };
}

export function judgeServer({ client }: ClientState, server: Server, link: StudioLink): JudgedServer {
  const faults = faultsOf(server, client.dialect, link);
  return { server, faults, works: !isBroken(faults) && !isSurelyBlocked(server) };
}

export function workingServer({ works, best }: JudgedFolder): Server | undefined {
  return works ? best?.server : undefined;
}

export function hasUnreadableRequiredFile({ damaged }: FolderView): boolean {
  return damaged.some(({ source }) => !source.optional);
}

export function isSurelyBlocked({ block }: Server): boolean {
  return block !== undefined && !block.unconfirmed;
}

export function locationOf(
  { id }: ClientState,
  { target }: Pick<Source, 'target'>,
): Pick<FindingFields<unknown>, 'clients' | 'scope' | 'file'> {
  return { clients: [id], scope: target.scope, file: target.file };
}

function judgeFolder(state: ClientState, folderView: FolderView, link: StudioLink): JudgedFolder {
  const rank = ({ server, faults, works }: JudgedServer): number =>
    Number(works) * 4 + Number(!isBroken(faults)) * 2 + Number(isOurName(server.name));
  const all = folderView.servers.map((server) => judgeServer(state, server, link)).sort((a, b) => rank(b) - rank(a));
  const fatal = all.find(({ server }) => server.entry.kind === 'invalid' && server.entry.fatal);
  const best = fatal ?? all[0];
  const isStopped =
    folderView.fatalNeighbour !== undefined ||
    (folderView.refusedSetting !== undefined && !folderView.refusedSetting.unconfirmed) ||
    hasUnreadableRequiredFile(folderView);
  return { folderView, best, others: all.filter((each) => each !== best), works: !isStopped && best?.works === true };
}
