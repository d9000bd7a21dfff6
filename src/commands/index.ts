import type { Command } from '@oclif/core';
import Doctor from './doctor.ts';
import Port from './port.ts';
import Setup from './setup.ts';
import Undo from './undo.ts';

export const commands: Record<string, Command.Class> = { doctor: Doctor, setup: Setup, undo: Undo, port: Port };
