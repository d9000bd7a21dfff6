import { isatty } from 'node:tty';
import pjson from '../../package.json' with { type: 'json' };
import type { Run } from '../changes/run.ts';
import { heldFileMessages } from '../messages/changes/held-file.ts';
import type { Caller } from '../model/client-id.ts';
import { LANGUAGES, type Language } from '../model/language.ts';
import { withLockWait } from '../platform/held-files.ts';
import { currentHost, variable, type Host } from '../platform/host.ts';
import { pathsOf } from '../platform/paths.ts';
import type { CopyProblem } from '../platform/relay-copy.ts';
import { systemLanguage } from '../platform/system-name.ts';
import { withShellEnvironment, currentInvocation, commandToStartSelf } from '../platform/terminal/invocation.ts';
import { callingAgent } from '../platform/terminal/agent-shell.ts';
import { pathAsShellWord, type IsShowable } from '../platform/terminal/shell-words.ts';
import { createMask } from '../report/mask/index.ts';
import { terminalFeaturesOf, createStyle } from '../report/style.ts';
import { createTerminal } from '../report/terminal/console.ts';
import type { Terminal } from '../report/terminal/terminal.ts';
import type { View } from '../report/view.ts';
import { locateProfile, studioLanguage, type Profile } from '../studio/profile.ts';

export interface Context extends View {
  readonly host: Host;
  readonly terminal: Terminal;
  readonly profile: Profile;
  readonly caller?: Caller;
  readonly version: string;
  readonly run: RunState;
}

/** What one run of the CLI remembers. A `Context` is often copied, and all of its copies share this object. */
interface RunState {
  /** The user's answers to the permission questions that `--yes` does not cover, so that none is asked twice. */
  readonly answers: Map<string, boolean>;
  /** Identifies this run's undo record, which the `undo` command reads. Absent until the run saves changes. */
  journal?: Run;
  relayTrial?: Promise<CopyProblem | undefined>;
}

export interface BaseFlags {
  readonly json?: boolean;
  readonly lang?: string;
  readonly 'user-data-dir'?: string;
}

export function createContext(flags: BaseFlags, host: Host = currentHost()): Context {
  const profile = locateProfile(host, flags['user-data-dir']);
  const language =
    languageOf(flags.lang) ??
    languageOf(variable(host, 'NARRALEAF_LANG')) ??
    studioLanguage(host, profile) ??
    systemLanguage(host);
  const mask = createMask(host);
  const agent = callingAgent(host, isatty(0));
  const terminal = createTerminal(host, language, flags.json ?? false);
  const files = withLockWait(host.files, (path, wait) =>
    terminal.busySync(heldFileMessages[language].waiting(mask(pathsOf(host).basename(path))), wait),
  );
  return {
    host: { ...host, files },
    profile,
    caller: agent === undefined ? undefined : { id: agent },
    language,
    mask,
    version: pjson.version,
    run: { answers: new Map() },
    cli: createCommandFormatter(host, profile, mask),
    style: createStyle(terminalFeaturesOf(host, process.stdout.isTTY && !flags.json)),
    terminal,
  };
}

/**
 * Quotes a path for use in a command that we suggest to the user. It prefers a form of the path that does not show the
 * user's account name, and masks that name if there is no such form.
 */
export function quotePathArgument({ host, mask }: Pick<Context, 'host' | 'mask'>, path: string): string {
  return pathAsShellWord(withShellEnvironment(host), path, 'argument', isUnchangedBy(mask)) ?? `"${mask(path)}"`;
}

function isUnchangedBy(mask: View['mask']): IsShowable {
  return (spelling) => mask(spelling) === spelling;
}

function languageOf(name: string | undefined): Language | undefined {
  const code = name?.toLowerCase().split(/[-_.]/)[0];
  return LANGUAGES.find((language) => language === code);
}

function createCommandFormatter(host: Host, profile: Profile, mask: View['mask']): View['cli'] {
  let program: string | undefined;
  return (args) => {
    program ??= commandToStartSelf(host, currentInvocation(), isUnchangedBy(mask));
    if (!args) return program;
    if (profile.dir === profile.standardDir) return `${program} ${args}`;
    return `${program} ${args} --user-data-dir ${quotePathArgument({ host, mask }, profile.dir)}`;
  };
}
