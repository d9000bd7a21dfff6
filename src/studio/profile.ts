import type { Host } from '../platform/host.ts';
import { appDataDir, pathsOf } from '../platform/paths.ts';

/** The folder in which Studio keeps its settings and logs. It need not exist. */
export interface Profile {
  readonly dir: string;
  /** The folder that Studio uses when it is started as usual. */
  readonly standardDir: string;
}

export function locateProfile(host: Host, userDataDir?: string): Profile {
  const paths = pathsOf(host);
  const standardDir = paths.join(appDataDir(host), 'NarraLeaf Studio');
  return { dir: userDataDir === undefined ? standardDir : paths.resolve(host.cwd, userDataDir), standardDir };
}
