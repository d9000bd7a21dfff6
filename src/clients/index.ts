import type { ClientId } from '../model/client-id.ts';
import { DETECTABLE_APPS } from './by-hand/index.ts';
import type { Client } from './client.ts';
import { goose } from './known/apps/goose/index.ts';
import { lmStudio } from './known/apps/lm-studio.ts';
import { qoderworkEditions } from './known/apps/qoderwork.ts';
import { workbuddyEditions } from './known/apps/workbuddy.ts';
import { zcode } from './known/apps/zcode.ts';
import { claudeCode } from './known/terminal/claude-code/index.ts';
import { claudeDesktop } from './known/apps/claude-desktop/index.ts';
import { codex } from './known/terminal/codex/index.ts';
import { copilot } from './known/terminal/copilot/index.ts';
import { cursor } from './known/editors/cursor.ts';
import { antigravity } from './known/editors/antigravity.ts';
import { junie } from './known/editors/junie.ts';
import { kiro } from './known/editors/kiro/index.ts';
import { traeEditions } from './known/editors/trae.ts';
import { windsurf } from './known/editors/windsurf.ts';
import { zed } from './known/editors/zed.ts';
import { gemini } from './known/terminal/gemini/index.ts';
import { opencode } from './known/terminal/opencode/index.ts';
import { cline } from './known/terminal/cline.ts';
import { codebuddy } from './known/terminal/codebuddy.ts';
import { fx } from './known/terminal/fx.ts';
import { grok } from './known/terminal/grok/index.ts';
import { kilo } from './known/terminal/kilo/index.ts';
import { kimi } from './known/terminal/kimi/index.ts';
import { kimiCli } from './known/terminal/kimi/python-cli.ts';
import { mastra } from './known/terminal/mastra.ts';
import { mcporter } from './known/terminal/mcporter/index.ts';
import { pi } from './known/terminal/pi.ts';
import { qoder } from './known/terminal/qoder/index.ts';
import { qwen } from './known/terminal/qwen/index.ts';
import { vscode } from './known/editors/vscode/index.ts';

/** `doctor` lists the clients in this order. */
export const CLIENTS: readonly Client[] = [
  claudeCode,
  claudeDesktop,
  codex,
  opencode,
  cursor,
  gemini,
  vscode,
  copilot,
  pi,
  goose,
  lmStudio,
  ...workbuddyEditions,
  ...qoderworkEditions,
  zcode,
  antigravity,
  junie,
  kiro,
  ...traeEditions,
  windsurf,
  fx,
  zed,
  cline,
  kilo,
  mastra,
  mcporter,
  codebuddy,
  grok,
  kimi,
  kimiCli,
  qoder,
  qwen,
];

export const CLIENT_IDS = CLIENTS.map(({ id }) => id);

export function clientsLoggedAs(name: string): Client[] {
  return CLIENTS.filter(({ logName }) => logName.test(name));
}

export function clientOf(id: ClientId): Client {
  const client = CLIENTS.find((each) => each.id === id);
  if (!client) throw new RangeError('No client has this id');
  return client;
}

/** Returns a client's display name. A report from a newer version may hold an unknown id, which is returned as is. */
export function clientName(id: ClientId): string {
  return [...CLIENTS, ...DETECTABLE_APPS].find((each) => each.id === id)?.name ?? id;
}
