import type { Evidence } from '../checks/evidence.ts';
import { allServers, type ClientState } from '../clients/observe.ts';
import type { FolderView } from '../clients/resolving/folder-view.ts';
import { needsCodePage } from '../config-file/encoding.ts';
import { gitExposure } from '../platform/git.ts';
import type { Host } from '../platform/host.ts';
import { mayHaveOwnLoopback } from '../platform/isolation.ts';
import { inHome, isSamePath } from '../platform/paths.ts';
import { relayCopy } from '../platform/relay-copy.ts';
import { withCachedFiles } from '../platform/remembering.ts';
import { readSystemProxy } from '../platform/system-proxy.ts';
import { readAnsiCodePage } from '../platform/windows/registry.ts';
import { toWindowsPath } from '../platform/windows/wsl.ts';
import { findStudioExecutable } from '../studio/install/executable.ts';
import { readLogTail } from '../studio/log/tail.ts';
import type { StudioState } from '../studio/observe.ts';
import { locateProfile, type Profile } from '../studio/profile.ts';
import { findSkillSource } from '../studio/skill.ts';
import { oldStudios } from './old-studios.ts';
import { withWriteAndStartTimes } from './progress.ts';
import { sharedLogNames } from './shared-names.ts';

interface EvidenceOptions {
  /** Extra config files for which to ask git whether it tracks them, such as a file that `setup` is about to create. */
  readonly moreFiles?: readonly string[];
  /** Whether to look up when each agent app was started. That is slow, so repeated diagnoses skip it. */
  readonly withProcesses?: boolean;
}

export async function gatherEvidence(
  current: Host,
  studio: StudioState,
  clients: readonly ClientState[],
  { moreFiles = [], withProcesses = false }: EvidenceOptions = {},
): Promise<Evidence> {
  const host = withCachedFiles(current);
  const { link, profile, isWindowsProfile } = studio;
  const files = clients.flatMap((state) => [
    state.destinations.user,
    ...state.misplaced,
    ...state.openProjects.flatMap(({ misplaced }) => misplaced),
    ...allServers(state).flatMap(({ definitions }) =>
      definitions.map(({ source }) => source).filter(({ content }) => !content),
    ),
  ]);
  const followsSystem = clients.some(
    (state) =>
      state.client.proxy?.system &&
      viewsInUse(state).some(({ servers }) => servers.some(({ entry }) => entry.kind === 'http')),
  );
  const hasLegacyFile = clients
    .flatMap(viewsInUse)
    .some(({ damaged }) => damaged.some(({ damage }) => needsCodePage(damage)));
  const readsSkills = clients.some((state) => state.client.toolUse?.skillFolders && allServers(state).length > 0);
  const [exposure, systemProxy, codePage, skillSource] = await Promise.all([
    exposureOf(host, [...files.map(({ target }) => target.file), ...moreFiles]),
    followsSystem ? readSystemProxy(host) : undefined,
    hasLegacyFile ? readAnsiCodePage(host) : undefined,
    readsSkills ? findSkillSource(host, profile) : undefined,
  ]);
  const writeTools = new Set(studio.writeTools);
  const isStandard = isSamePath(host, host.files.realPath(profile.dir), host.files.realPath(profile.standardDir));
  const activity = readLogTail(host, profile, studio.writeTools);
  const evidence: Evidence = {
    link,
    tools: studio.tools?.map((name) => ({ name, readOnly: !writeTools.has(name) })),
    activity,
    sharedLogNames: clients[0] && sharedLogNames(clients[0].reader, link, activity),
    profileArgument: isStandard ? undefined : profileDirForStudio(host, studio),
    relay: { ...relayCopy(host), profileDir: isFoundWithoutFlag(host, profile) ? undefined : profile.dir },
    exposure,
    oldStudios: oldStudios(host, studio, clients),
    // `certain` means we are sure that the system proxy intercepts requests to Studio. We are sure only on Windows,
    // where we have confirmed that agent apps misread the proxy's bypass list.
    systemProxy: systemProxy && { ...systemProxy, certain: host.platform === 'win32' },
    behindWsl: isWindowsProfile && link.endpoint === 'absent' && mayHaveOwnLoopback(studio.isolation),
    hasCcSwitch: host.files.info(inHome(host, '.cc-switch', 'cc-switch.db')) !== undefined,
    codePage,
    skillSource,
  };
  return withWriteAndStartTimes(host, clients, evidence, withProcesses);
}

/** Studio's data folder as Studio itself spells it. Under WSL, a Studio that runs on Windows needs a Windows path. */
export function profileDirForStudio(host: Host, { profile, isWindowsProfile }: StudioState): string | undefined {
  return isWindowsProfile ? toWindowsPath(host, profile.dir) : profile.dir;
}

/**
 * Whether `narraleaf relay` would find Studio's data folder without `--user-data-dir`. On Linux and WSL we look with an
 * empty environment, because some agent apps do not pass their variables on to the relay.
 */
function isFoundWithoutFlag(host: Host, { dir }: Profile): boolean {
  return isSamePath(host, dir, locateProfile(host.platform === 'linux' ? { ...host, env: {} } : host).dir);
}

function viewsInUse({ here, openProjects }: ClientState): FolderView[] {
  return [here, ...openProjects.map((project) => project.here)];
}

async function exposureOf(host: Host, files: readonly string[]): Promise<Evidence['exposure']> {
  return new Map(
    await Promise.all([...new Set(files)].map(async (file) => [file, await gitExposure(host, file)] as const)),
  );
}

export async function executableFor(host: Host, clients: readonly ClientState[]): Promise<string | undefined> {
  return (await findStudioExecutable(host)) ?? executableInUse(clients);
}

/**
 * Returns the Studio executable that an agent app's user-wide config starts as the stdio bridge. A project's config
 * files are ignored, since anyone may have written them.
 */
function executableInUse(clients: readonly ClientState[]): string | undefined {
  const launches = clients.flatMap(({ everywhere }) => everywhere.servers.flatMap(({ launch }) => launch ?? []));
  return launches.find(({ isStudio, isBridge, problem }) => isStudio && isBridge && !problem)?.command;
}
