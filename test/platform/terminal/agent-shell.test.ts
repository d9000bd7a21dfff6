import { expect, test } from 'vitest';
import { CLIENT_IDS } from '../../../src/clients/index.ts';
import { callingAgent } from '../../../src/platform/terminal/agent-shell.ts';

const PIPE = false;
const TERMINAL = true;

test.each([
  [{ CLAUDECODE: '1' }, PIPE, 'claude-code'],
  [
    { CLAUDECODE: '1', CLAUDE_CODE_CHILD_SESSION: '1', CLAUDE_CODE_ENTRYPOINT: 'claude-vscode' },
    TERMINAL,
    'claude-code',
  ],
  [{ CODEX_THREAD_ID: '019a' }, TERMINAL, 'codex'],
  [{ OPENCODE: '1' }, PIPE, 'opencode'],
  [{ OPENCODE: '1', KILO: '1' }, PIPE, 'kilo'],
  [{ GEMINI_CLI: '1', CLAUDECODE: '1' }, PIPE, 'gemini'],
  [{ GEMINI_CLI: '1', QWEN_CODE: '1' }, TERMINAL, 'qwen'],
  [{ COPILOT_CLI: '1' }, PIPE, 'copilot'],
  [{ COPILOT_AGENT: '1', TERM_PROGRAM: 'vscode' }, TERMINAL, 'vscode'],
  [{ CURSOR_AGENT: '1' }, TERMINAL, 'cursor'],
  [{ CLINE_ACTIVE: 'true' }, TERMINAL, 'cline'],
  [{ GOOSE_TERMINAL: '1' }, PIPE, 'goose'],
  [{ PI_CODING_AGENT: 'true' }, PIPE, 'pi'],
  [{ GROK_AGENT: '1' }, PIPE, 'grok'],
  [{ CODEBUDDY_SESSION_ID: 'c0de', CLAUDE_SESSION_ID: 'c0de' }, TERMINAL, 'codebuddy'],
  [{ QODER_CLI: '1' }, PIPE, 'qoder'],
  [{ QODERCN_CLI: '1' }, PIPE, 'qoder'],
])('%j (at a terminal: %s) is the agent of %s', (env, atTerminal, client) => {
  expect(callingAgent({ platform: 'linux', env }, atTerminal)).toBe(client);
  expect(CLIENT_IDS).toContain(client);
});

test.each([
  ["an editor's own terminal", { TERM_PROGRAM: 'vscode', CURSOR_TRACE_ID: 'a1', VSCODE_PID: '7' }, PIPE],
  ["a terminal in an editor that has Claude Code's extension", { CLAUDECODE: '1' }, TERMINAL],
  ["opencode's terminal for the author", { OPENCODE: '1', OPENCODE_TERMINAL: '1' }, TERMINAL],
  ['Claude Code inside Claude Desktop', { CLAUDECODE: '1', CLAUDE_CODE_ENTRYPOINT: 'claude-desktop' }, PIPE],
  ['Claude Code inside another app', { CLAUDE_CODE_CHILD_SESSION: '1', CLAUDE_CODE_ENTRYPOINT: 'sdk-ts' }, PIPE],
  ['CodeBuddy Code inside WorkBuddy', { CODEBUDDY_SESSION_ID: 'c0de', CODEBUDDY_HOST: 'workbuddy-desktop' }, PIPE],
  ['CodeBuddy Code inside another app', { CODEBUDDY_SESSION_ID: 'c0de', CODEBUDDY_CODE_ENTRYPOINT: 'sdk-ts' }, PIPE],
  ['Qoder CLI inside QoderWork', { QODER_CLI: '1', QODER_WORK_INTEGRATION_MODE: '1' }, PIPE],
  ['Qoder CLI inside another app', { QODER_CLI: '1', QODER_AGENT_SDK_ENTRYPOINT: 'sdk-ts' }, PIPE],
  ['one agent that started another', { CLAUDE_CODE_CHILD_SESSION: '1', CODEX_THREAD_ID: '019a' }, PIPE],
  ["the author's own settings", { GROK_AGENT: 'novelist', CLAUDECODE: '', CODEX_HOME: '/codex' }, PIPE],
])('%s names no app', (_, env, atTerminal) => {
  expect(callingAgent({ platform: 'linux', env }, atTerminal)).toBeUndefined();
});
