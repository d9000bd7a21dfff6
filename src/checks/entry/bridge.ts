import type { EntryKeys } from '../../clients/reading/dialect.ts';
import type { Launch } from '../../clients/resolving/launch.ts';
import type { Server } from '../../clients/resolving/server.ts';
import { definitionWith, type Fault } from './fault.ts';

export function launchFault(server: Server, launch: Launch, keys: EntryKeys): Fault | undefined {
  const argsKey = keys.args ?? keys.command;
  const definition = definitionWith(server, [keys.command]);
  if (/^https?:\/\//i.test(launch.command)) {
    const details = { problem: 'url-as-command', key: keys.command } as const;
    return { id: 'client.entry-invalid', status: 'fail', details, definition };
  }
  if (launch.problem) {
    const details = { problem: launch.problem, command: programOf(launch.command) };
    return { id: 'bridge.executable-missing', status: 'fail', details, definition };
  }
  if (!launch.isBridge) {
    const details = { problem: 'no-bridge-flag', key: argsKey } as const;
    return launch.isStudio ? { id: 'client.entry-invalid', status: 'fail', details, definition } : undefined;
  }
  return profileFault(launch, definitionWith(server, [argsKey], [keys.command]));
}

/** Restores a Windows path whose backslashes were parsed as escapes, such as the `\n` in `C:\new`. */
export function withBackslashes(command: string): string {
  return command.replace(/[\b\f\n\r\t]/g, (character) => JSON.stringify(character).slice(1, -1));
}

function profileFault({ profileFlag, readsOurProfile }: Launch, definition: Fault['definition']): Fault | undefined {
  const id = 'bridge.user-data-dir';
  if (profileFlag === undefined) {
    // Without `--user-data-dir`, Studio's stdio bridge uses the default profile. If we are checking a different
    // profile, only warn: the user may run two Studios on purpose.
    return readsOurProfile ? undefined : { id, status: 'warn', details: { problem: 'absent' }, definition };
  }
  return readsOurProfile
    ? { id, status: 'warn', details: { problem: 'present' }, definition }
    : { id, status: 'fail', details: { problem: 'other-profile', found: profileFlag }, definition };
}

/** Shortens a config entry's command for display. Variable assignments and options are cut: they may hold a token. */
function programOf(command: string): string {
  return withBackslashes(command)
    .replace(/^(?:\w+=(?:"[^"]*"|'[^']*'|\S*)\s*)+/, '… ')
    .replace(/=.*/s, '=…')
    .replace(/\s+(?:-\S|\w+:\/\/|bearer\s).*$/is, ' …');
}
