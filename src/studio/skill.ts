import { SKILL_NAME } from '../model/of-studio/skill.ts';
import { isTemporaryPath } from '../model/of-studio/program.ts';
import { variable, type Host } from '../platform/host.ts';
import { inHome, pathsOf } from '../platform/paths.ts';
import { isLink } from '../platform/real-file.ts';
import { isOnWindowsDrive, isWsl } from '../platform/windows/wsl.ts';
import { linuxPlaces } from './install/linux.ts';
import { macosPlaces } from './install/macos.ts';
import { windowsPlaces } from './install/windows.ts';
import { studioProcesses } from './processes.ts';
import type { Profile } from './profile.ts';
import { sessionStart } from './running.ts';

const SKILL_FILE = 'SKILL.md';

export interface SkillSource {
  readonly folder: string;
  /** True if `folder` is the agent skill shipped inside Studio. A copy found elsewhere may be old or edited. */
  readonly isBundled: boolean;
}

/**
 * Finds Studio's agent skill: in Studio's installation, or else in ~/.claude/skills or ~/.agents/skills. Pass
 * `executable` if Studio is installed in an unusual place, since only the usual places are searched.
 */
export async function findSkillSource(
  host: Host,
  profile: Profile,
  executable?: string,
): Promise<SkillSource | undefined> {
  const bundledWith = (programs: readonly string[]): string | undefined =>
    programs.flatMap((program) => skillsIn(host, bundleFolders(host, program)))[0];
  const bundled =
    bundledWith(executable === undefined ? [] : [executable]) ??
    bundledWith(await mountedPrograms(host, profile)) ??
    bundledWith(usualPrograms(host));
  if (bundled !== undefined) return { folder: bundled, isBundled: true };
  const [installed] = skillsIn(host, [inHome(host, '.claude', 'skills'), inHome(host, '.agents', 'skills')]);
  return installed === undefined ? undefined : { folder: installed, isBundled: false };
}

export function skillsIn(host: Host, folders: readonly string[]): string[] {
  const paths = pathsOf(host);
  return folders
    .map((folder) => paths.join(folder, SKILL_NAME))
    .filter((skill) => host.files.info(paths.join(skill, SKILL_FILE))?.kind === 'file');
}

export function filesToCopy(host: Host, source: string, copy: string): string[] {
  const paths = pathsOf(host);
  return filesUnder(host, source).filter((name) => {
    const [wanted, found] = [source, copy].map((folder) => host.files.read(paths.join(folder, name)));
    return wanted?.kind === 'file' && !(found?.kind === 'file' && found.bytes.equals(wanted.bytes));
  });
}

/** The relative paths of all files under a folder. Links are left out, as they are when Studio copies the skill. */
function filesUnder(host: Host, folder: string): string[] {
  const paths = pathsOf(host);
  return host.files
    .list(folder)
    .toSorted()
    .flatMap((name) => {
      const path = paths.join(folder, name);
      const kind = isLink(host, path) ? undefined : host.files.info(path)?.kind;
      if (kind === 'folder') return filesUnder(host, path).map((inner) => paths.join(name, inner));
      return kind === 'file' ? [name] : [];
    });
}

function bundleFolders(host: Host, executable: string): string[] {
  if (!host.files.info(executable)) return [];
  const paths = pathsOf(host);
  const folder = paths.dirname(host.files.realPath(executable));
  const resources = host.platform === 'darwin' ? '../Resources' : 'resources';
  return [paths.join(folder, resources, 'resources', 'agent', 'skills')];
}

function usualPrograms(host: Host): string[] {
  if (host.platform === 'linux') return [...linuxPlaces(host), ...(isWsl(host) ? windowsPlaces(host) : [])];
  return host.platform === 'win32' ? windowsPlaces(host) : macosPlaces(host);
}

/** Finds the executable of a Studio AppImage that is running. An AppImage's files are readable only while it runs. */
async function mountedPrograms(host: Host, profile: Profile): Promise<string[]> {
  if (host.platform !== 'linux' || isOnWindowsDrive(host, profile.dir) || !sessionStart(host, profile)) return [];
  // Listing the processes is slow, so it is done only when the temporary folder shows a mounted AppImage.
  if (!host.files.list(variable(host, 'TMPDIR') ?? '/tmp').some((name) => isTemporaryPath(`/${name}`))) return [];
  const processes = (await studioProcesses(host, profile.dir)) ?? [];
  return processes.flatMap(({ executable }) => (executable && isTemporaryPath(executable) ? [executable] : []));
}
