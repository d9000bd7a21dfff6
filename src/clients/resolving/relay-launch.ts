import { parseRelayFlags, RELAY_COMMAND, type RelayFlags } from '../../model/relay-options.ts';
import type { Host } from '../../platform/host.ts';
import { pathsOf } from '../../platform/paths.ts';
import { copyState, type CopyState } from '../../platform/relay-copy.ts';
import { withoutLaunchers } from '../reading/launchers.ts';

/** Matches this program's name as the relay's copy, a downloaded executable, an npm command or a package for npx. */
const OWN_PROGRAM = /(?:^|[/\\])narraleaf(?:-doctor)?(?:@[\w.-]+|-(?:win|macos|linux)-\w+)?(?:\.exe|\.cmd|\.cjs)?$/i;
/** Matches this program's script in a git checkout. Every oclif program has a script of that name. */
const OWN_SCRIPT = /(?:^|[/\\])bin[/\\]run\.js$/;

/** An entry's command that starts this program's relay. */
export interface RelayCommand {
  /** The executable, or the script that Node.js is given. */
  readonly file: string;
  readonly flags: readonly string[];
}

export interface RelayLaunch extends RelayCommand {
  /** What `flags` say. Absent when the relay would refuse them. */
  readonly options?: RelayFlags;
  readonly copy: CopyState;
}

/** Finds the relay in a command's words. A checkout's `bin/run.js` counts only if `isOurEntry`: the entry has our name. */
export function relayCommandIn(words: readonly string[], isOurEntry = true): RelayCommand | undefined {
  if (!words.includes(RELAY_COMMAND)) return undefined;
  const [file = '', command, ...flags] = withoutLaunchers(words);
  const isOwn = OWN_PROGRAM.test(file) || (isOurEntry && OWN_SCRIPT.test(file));
  return isOwn && command === RELAY_COMMAND ? { file, flags } : undefined;
}

/** A relative path is judged only if `startDir`, the folder in which the client starts the command, is known. */
export function inspectRelay(host: Host, { file: written, flags }: RelayCommand, startDir?: string): RelayLaunch {
  const isInStartDir = startDir !== undefined && /[/\\]|\.cjs$/.test(written);
  const file = isInStartDir ? pathsOf(host).resolve(startDir, written) : written;
  const isPath = pathsOf(host).isAbsolute(file) && /\.(?:cjs|js|exe)$|[/\\]relay[/\\][^/\\]+$/.test(file);
  return { file, flags, options: parseRelayFlags(flags), copy: isPath ? copyState(host, file) : 'unknown' };
}
