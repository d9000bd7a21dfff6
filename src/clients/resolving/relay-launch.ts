import { parseRelayFlags, RELAY_COMMAND, type RelayFlags } from '../../model/relay-options.ts';
import type { Host } from '../../platform/host.ts';
import { pathsOf } from '../../platform/paths.ts';
import { copyState, type CopyState } from '../../platform/relay-copy.ts';
import { withoutLaunchers } from '../reading/launchers.ts';

/** Matches this program in a command: the installed relay, a downloaded executable, or an npm or npx name. */
const OWN_PROGRAM = /(?:^|[/\\])narraleaf(?:-doctor)?(?:@[\w.-]+|-(?:win|macos|linux)-\w+)?(?:\.exe|\.cmd|\.cjs)?$/i;
/** Matches this program's script in a git checkout. Every oclif program has a script of that name. */
const OWN_SCRIPT = /(?:^|[/\\])bin[/\\]run\.js$/;

export interface RelayCommand {
  /** The executable, or the script that Node.js is given. */
  readonly file: string;
  readonly flags: readonly string[];
}

export interface RelayLaunch extends RelayCommand {
  readonly options?: RelayFlags;
  readonly copy: CopyState;
}

/** Recognises a command that runs `narraleaf relay`. A `bin/run.js` counts only if the entry has Studio's name. */
export function relayCommandIn(words: readonly string[], isOurEntry = true): RelayCommand | undefined {
  if (!words.includes(RELAY_COMMAND)) return undefined;
  const [file = '', command, ...flags] = withoutLaunchers(words);
  const isOwn = OWN_PROGRAM.test(file) || (isOurEntry && OWN_SCRIPT.test(file));
  return isOwn && command === RELAY_COMMAND ? { file, flags } : undefined;
}

/** Checks the relay's file and flags. A relative path is checked only if the command's start folder is known. */
export function inspectRelay(host: Host, { file: written, flags }: RelayCommand, startDir?: string): RelayLaunch {
  const isInStartDir = startDir !== undefined && /[/\\]|\.cjs$/.test(written);
  const file = isInStartDir ? pathsOf(host).resolve(startDir, written) : written;
  const isPath = pathsOf(host).isAbsolute(file) && /\.(?:cjs|js|exe)$|[/\\]relay[/\\][^/\\]+$/.test(file);
  return { file, flags, options: parseRelayFlags(flags), copy: isPath ? copyState(host, file) : 'unknown' };
}
