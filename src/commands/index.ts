import type { Command } from '@oclif/core';

export const commands: Record<string, Command.Class> = {};
