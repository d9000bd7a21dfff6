import type { Command, Interfaces } from '@oclif/core';
import Completion from './completion.ts';
import Doctor from './doctor.ts';
import Explain from './explain.ts';
import Folder from './folder.ts';
import Log from './log.ts';
import Port from './port.ts';
import Relay from './relay.ts';
import Setup from './setup.ts';
import Tools from './tools.ts';
import Undo from './undo.ts';
import Uninstall from './uninstall.ts';

export const commands: Record<string, Command.Class> = {
  doctor: Doctor,
  setup: Setup,
  undo: Undo,
  port: Port,
  tools: Tools,
  folder: Folder,
  log: Log,
  explain: Explain,
  relay: Relay,
  uninstall: Uninstall,
  completion: Completion,
};

export function commandNamed(name: string | undefined): Command.Class | undefined {
  return name !== undefined && Object.hasOwn(commands, name) ? commands[name] : undefined;
}

export function allFlagsOf(command: Command.Class): Interfaces.FlagInput {
  return { ...command.flags, ...command.baseFlags };
}
