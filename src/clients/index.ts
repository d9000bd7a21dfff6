import type { ClientId } from '../model/client-id.ts';
import { claudeCode } from './claude-code.ts';
import { claudeDesktop } from './claude-desktop.ts';
import type { Client } from './client.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { cursor } from './cursor.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';
import { vscode } from './vscode.ts';

export const CLIENTS: Readonly<Record<ClientId, Client>> = {
  'claude-code': claudeCode,
  'claude-desktop': claudeDesktop,
  codex,
  opencode,
  cursor,
  gemini,
  vscode,
  copilot,
};
