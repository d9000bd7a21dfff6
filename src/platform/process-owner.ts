import { readText } from './files.ts';
import type { Host } from './host.ts';
import { isSamePath } from './paths.ts';
import type { RunningProcess } from './processes.ts';

/** False only for a process that is known to work from another home, and so on other files than ours. */
export function isOwnProcess(host: Host, { pid }: RunningProcess): boolean {
  const variables = host.platform === 'linux' ? readText(host.files, `/proc/${pid}/environ`) : undefined;
  const home = variables?.split('\0').find((each) => each.startsWith('HOME='));
  return home === undefined || isSamePath(host, home.slice('HOME='.length), host.home);
}
