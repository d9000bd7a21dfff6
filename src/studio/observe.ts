import type { StudioLink } from '../model/of-studio/link.ts';
import type { EditTarget } from '../model/edit.ts';
import type { Host } from '../platform/host.ts';
import { detectIsolation, type Isolation } from '../platform/isolation.ts';
import { pathsOf } from '../platform/paths.ts';
import { portRisk, type PortRisk } from '../platform/ports/risk.ts';
import { isOnWindowsDrive, isWsl, toWslPath } from '../platform/windows/wsl.ts';
import { type Endpoint, observeEndpoint, portWorks } from './endpoint/observe.ts';
import { findStudioExecutable, installedVersion } from './install/executable.ts';
import { differingPackageCopy, type PackageCopy } from './package-copy.ts';
import type { Running } from './processes.ts';
import { isOtherFolder, type Profile } from './profile.ts';
import { sessionStart, checkStudioProcess } from './running.ts';
import { readSettings, settingsTarget, withCodePage, type SettingsFile, type StudioSettings } from './settings.ts';
import type { AgentStatus } from './endpoint/status-text.ts';

export interface StudioState {
  readonly profile: Profile;
  readonly link: StudioLink;
  readonly settingsFile: SettingsFile & { readonly target: EditTarget };
  readonly settings?: StudioSettings;
  readonly packageCopy?: PackageCopy;
  readonly running: Running;
  readonly version?: string;
  readonly tools?: readonly string[];
  readonly writeTools?: readonly string[];
  readonly status?: AgentStatus;
  readonly endpoint?: Endpoint;
  /** Why Studio's port may stop working, as when Windows can reserve it after a restart. Set only if it works now. */
  readonly risk?: PortRisk;
  readonly isolation?: Isolation;
  /** Whether Studio's executable was found. Looked for only when Studio's settings folder does not exist. */
  readonly installed?: boolean;
  readonly hasHome: boolean;
  readonly isOtherFolder?: boolean;
  readonly isWindowsProfile: boolean;
}

export interface ObserveOptions {
  /** Whether to test the port by binding it. Pass false when polling, or the test could take the port from Studio. */
  readonly bind?: boolean;
  /** Whether to ask Studio which projects are open. That call can take 3 s, and the user sees it in Studio's log. */
  readonly withStatus?: boolean;
}

export async function observeStudio(
  host: Host,
  profile: Profile,
  { bind = true, withStatus = true }: ObserveOptions = {},
): Promise<StudioState> {
  const file = await withCodePage(host, profile, readSettings(host, profile));
  const settings = file.kind === 'read' ? file.settings : undefined;
  // Probe a running Studio even if its settings file turns agent access off: the settings in its memory may differ.
  const mayServe = settings && (settings.enabled || sessionStart(host, profile));
  const [{ endpoint, running }, isolation] = await Promise.all([
    mayServe ? observeEndpoint(host, { profile, settings, bind, withStatus }) : withoutEndpoint(host, profile),
    detectIsolation(host),
  ]);

  // Call `portRisk` only after Studio has answered. It starts netsh, which blocks this process and could make a pending
  // request to Studio time out.
  const works = endpoint && portWorks(endpoint);
  const risk = works && endpoint.port === settings?.port ? await portRisk(host, endpoint.port) : undefined;

  const serving = endpoint?.kind === 'serving' ? endpoint : undefined;
  return {
    profile,
    link: {
      profileDir: profile.dir,
      standardProfileDir: profile.standardDir,
      port: endpoint?.port ?? settings?.port,
      token: settings?.token,
      endpoint: linkState(endpoint),
      openProjects: serving?.status && projectFolders(host, serving.status),
    },
    settingsFile: { ...file, target: settingsTarget(host, profile) },
    settings,
    packageCopy: differingPackageCopy(host, profile, file),
    running,
    version: (endpoint && 'version' in endpoint ? endpoint.version : undefined) ?? (await installedVersion(host)),
    tools: serving?.tools,
    writeTools: serving?.writeTools,
    status: serving?.status,
    endpoint,
    risk,
    isolation,
    installed: file.kind === 'no-profile' ? (await findStudioExecutable(host)) !== undefined : undefined,
    hasHome: host.files.info(host.home)?.kind === 'folder',
    isOtherFolder: file.kind === 'missing' && isOtherFolder(host, profile),
    isWindowsProfile: isOnWindowsDrive(host, profile.dir),
  };
}

async function withoutEndpoint(host: Host, profile: Profile): Promise<Pick<StudioState, 'endpoint' | 'running'>> {
  return { running: (await checkStudioProcess(host, profile)).running };
}

function projectFolders(host: Host, { projects }: AgentStatus): string[] {
  const folders = projects
    .map(({ path }) => (isWsl(host) ? (toWslPath(host, path) ?? path) : path))
    .filter((path) => pathsOf(host).isAbsolute(path) && host.files.info(path)?.kind === 'folder')
    .map((path) => host.files.realPath(path));
  return [...new Set(folders)];
}

function linkState(endpoint: Endpoint | undefined): StudioLink['endpoint'] {
  if (endpoint?.kind === 'token-rejected') return 'refusing';
  const tookToken = endpoint?.kind === 'serving' || (endpoint?.kind === 'faulty' && endpoint.stage === 'tools');
  return tookToken ? 'serving' : 'absent';
}
