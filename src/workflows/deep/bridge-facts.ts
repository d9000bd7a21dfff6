import type { BridgeFacts } from '../../checks/deep/trial.ts';
import { looksLikeStudio } from '../../model/of-studio/program.ts';
import type { Host } from '../../platform/host.ts';
import { isSameRealPath, pathsOf } from '../../platform/paths.ts';
import { findProgram } from '../../platform/processes/programs.ts';
import { findStudioExecutable } from '../../studio/install/executable.ts';
import type { Diagnosis } from '../diagnose.ts';
import { profileDirForStudio } from '../evidence.ts';

/**
 * Finds the Studio executables that `doctor --deep` may start as the stdio bridge. Executables named in a project's
 * config files are ignored, because those files are untrusted.
 */
export async function bridgeFacts(host: Host, { studio, clients }: Diagnosis): Promise<BridgeFacts> {
  const locate = (command: string): string | undefined => {
    if (pathsOf(host).isAbsolute(command)) return command;
    return /[/\\]/.test(command) ? undefined : findProgram(host, command);
  };
  const named = clients
    .flatMap(({ everywhere }) => everywhere.servers.flatMap(({ launch }) => (launch?.isBridge ? launch.command : [])))
    .filter(looksLikeStudio);
  const own = [await findStudioExecutable(host), ...named.map(locate)].filter((path) => path !== undefined);

  return {
    ownExecutable(command) {
      const path = locate(command);
      return path && own.find((each) => isSameRealPath(host, each, path));
    },
    profileDir: studio.settings?.urlPort === studio.link.port ? profileDirForStudio(host, studio) : undefined,
  };
}
