import { parseRelayFlags, RELAY_COMMAND, type RelayFlags } from '../../model/relay-options.ts';
import type { Host } from '../../platform/host.ts';
import { pathsOf } from '../../platform/paths.ts';
import { copyState, type CopyState } from '../../platform/relay-copy.ts';
import { withoutLaunchers } from '../reading/launchers.ts';

/** Matches this CLI's name in a command: as the installed relay, a downloaded executable, or an npm package. */
const OWN_PROGRAM = /(?:^|[/\\])narraleaf(?:-doctor)?(?:@[\w.-]+|-(?:win|macos|linux)-\w+)?(?:\.exe|\.cmd|\.cjs)?$/i;
/** Matches `bin/run.js`, this CLI's entry script in a git checkout. Other oclif programs use the same name. */
const OWN_SCRIPT = /(?:^|[/\\])bin[/\\]run\.js$/;

export interface RelayCommand {
  /** The file that runs the relay: an executable, or a script that is passed to Node.js. */
  readonly file: string;
  readonly flags: readonly string[];
}

export interface RelayLaunch extends RelayCommand {
  readonly options?: RelayFlags;
  readonly copy: CopyState;
}

/**
 * Parses a command line that runs `narraleaf relay`, or returns undefined. Many programs have a `bin/run.js`, so that
 * script is taken as ours only if the command comes from a config entry for Studio (`isOurEntry`).
 */
export function relayCommandIn(words: readonly string[], isOurEntry = true): RelayCommand | undefined {
  if (!words.includes(RELAY_COMMAND)) return undefined;
  const [file = '', command, ...flags] = withoutLaunchers(words);
  const isOwn = OWN_PROGRAM.test(file) || (isOurEntry && OWN_SCRIPT.test(file));
  return isOwn && command === RELAY_COMMAND ? { file, flags } : undefined;
}

/** Inspects a `narraleaf relay` command. A relative path is checked only if its base folder, `startDir`, is known. */
export function inspectRelay(host: Host, { file: written, flags }: RelayCommand, startDir?: string): RelayLaunch {
  const isInStartDir = startDir !== undefined && /[/\\]|\.cjs$/.test(written);
  const file = isInStartDir ? pathsOf(host).resolve(startDir, written) : written;
  const isPath = pathsOf(host).isAbsolute(file) && /\.(?:cjs|js|exe)$|[/\\]relay[/\\][^/\\]+$/.test(file);
  return { file, flags, options: parseRelayFlags(flags), copy: isPath ? copyState(host, file) : 'unknown' };
}
