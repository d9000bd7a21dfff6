/** Every client's id and the name that its makers give it, in the order of the report. */
export const CLIENT_NAMES = {
  'claude-code': 'Claude Code',
  'claude-desktop': 'Claude Desktop',
  codex: 'Codex',
  opencode: 'opencode',
  cursor: 'Cursor',
  gemini: 'Gemini CLI',
  vscode: 'VS Code',
  copilot: 'Copilot CLI',
} as const;

export type ClientId = keyof typeof CLIENT_NAMES;

export const CLIENT_IDS = Object.keys(CLIENT_NAMES) as ClientId[];

/** The scopes that `setup` can write. */
export const WRITABLE_SCOPES = ['user', 'project', 'local'] as const;

export type WritableScope = (typeof WRITABLE_SCOPES)[number];

/** `system` is an administrator's file; `environment` is a config held in a variable. */
export const SCOPES = [...WRITABLE_SCOPES, 'system', 'environment'] as const;

export type Scope = (typeof SCOPES)[number];
