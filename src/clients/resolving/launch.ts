import { BRIDGE_FLAG, type StudioLink } from '../../model/of-studio/link.ts';
import { isTemporaryPath, looksLikeStudio } from '../../model/of-studio/program.ts';
import type { Host } from '../../platform/host.ts';
import { isSameRealPath, pathsOf } from '../../platform/paths.ts';
import { findProgram } from '../../platform/processes/programs.ts';
import { toLocalPath } from '../../platform/windows/wsl.ts';
import type { StdioEntry } from '../entry.ts';
import { fieldsOf, type Definition } from './definitions.ts';
import { inspectRelay, relayCommandIn, type RelayLaunch } from './relay-launch.ts';

export const PROFILE_FLAG = '--user-data-dir';
export const COMMAND_PROBLEMS = [
  'missing',
  'not-on-path',
  'not-executable',
  'temporary',
  'backslashes',
  'command-line',
] as const;

/** What we found out about the command in a server's config entry. We only inspect the command, and never run it. */
export interface Launch {
  readonly command: string;
  readonly problem?: (typeof COMMAND_PROBLEMS)[number];
  readonly isStudio: boolean;
  readonly isBridge: boolean;
  readonly relay?: RelayLaunch;
  readonly profileFlag?: string;
  readonly readsOurProfile: boolean;
}

export function inspectLaunch(current: Host, entry: StdioEntry, link: StudioLink, definition: Definition): Launch {
  const startDir = definition.source.startsIn?.(fieldsOf(definition));
  const host = startDir === undefined ? current : { ...current, cwd: startDir };
  const usesAppsNode = definition.source.isExtension && entry.command === 'node';
  const { args } = entry;
  const relay = entry.computed ? undefined : relayCommandIn([entry.command, ...args]);
  // If the command is `cmd /c PROGRAM` or `env PROGRAM`, pick out PROGRAM so that we can check that it exists.
  const wrapped = args.find(
    (arg) => isPlainPath(host, arg) && (relay !== undefined || (args.includes(BRIDGE_FLAG) && looksLikeStudio(arg))),
  );
  const command =
    wrapped !== undefined && /(?:^|[/\\])(?:cmd|env)(?:\.exe)?$/i.test(entry.command) ? wrapped : entry.command;
  const profileFlag = profileFlagOf(args);
  // With `--dev`, Studio's profile is in its git checkout, not the standard folder. Assume it is the profile we check.
  const usual = args.includes('--dev') ? link.profileDir : link.standardProfileDir;
  // Under WSL, the `--user-data-dir` given to Studio is a Windows path, so convert it to a Linux path.
  const profile = profileFlag === undefined ? usual : toLocalPath(host, profileFlag);
  return {
    command,
    problem: entry.computed || usesAppsNode ? undefined : commandProblem(host, command),
    isStudio: looksLikeStudio(command),
    isBridge: args.includes(BRIDGE_FLAG),
    relay: relay && inspectRelay(host, relay, startDir),
    profileFlag,
    readsOurProfile: isSameRealPath(host, profile, link.profileDir),
  };
}

export function withoutProfileFlag(args: readonly string[]): string[] {
  const isValue = (arg: string, index: number): boolean => args[index - 1] === PROFILE_FLAG && !arg.startsWith('--');
  return args.filter((arg, index) => !isProfileFlag(arg) && !isValue(arg, index));
}

function isPlainPath(host: Host, word: string): boolean {
  return pathsOf(host).isAbsolute(word) && !/[%$]|^\/[a-z]$/i.test(word);
}

function isProfileFlag(arg: string): boolean {
  return arg === PROFILE_FLAG || arg.startsWith(`${PROFILE_FLAG}=`);
}

/** Reads `--user-data-dir` as Studio does: the first one counts, unless its value is empty or another flag. */
function profileFlagOf(args: readonly string[]): string | undefined {
  const index = args.findIndex(isProfileFlag);
  const value = args[index] === PROFILE_FLAG ? args[index + 1] : args[index]?.slice(PROFILE_FLAG.length + 1);
  return value && !value.startsWith('--') ? value : undefined;
}

function commandProblem(host: Host, command: string): Launch['problem'] {
  // A Windows path whose backslashes were not doubled can still be valid JSON: in `"D:\tools\narraleaf.exe"`, `\t`
  // becomes a tab and `\n` a line break.
  if (/[\b\f\n\r\t]/.test(command)) return 'backslashes';
  if (isTemporaryPath(command)) return 'temporary';
  const problem = fileProblem(host, command);
  // Quotes or flags in `command` mean that the user pasted a whole command line, or used Explorer's "Copy as path".
  return problem && /^["'“]|\s--?\w/.test(command) ? 'command-line' : problem;
}

function fileProblem(host: Host, command: string): Launch['problem'] {
  const paths = pathsOf(host);
  if (!/[/\\]/.test(command)) return findProgram(host, command) ? undefined : 'not-on-path';
  const endings = host.platform === 'win32' ? ['', '.exe', '.cmd', '.bat'] : [''];
  const file = endings
    .map((ending) => host.files.info(paths.resolve(host.cwd, command + ending)))
    .find((info) => info?.kind === 'file');
  if (!file) return 'missing';
  return host.platform === 'win32' || file.executable !== false ? undefined : 'not-executable';
}
