import type { ClientId } from '../../model/client-id.ts';
import { variable, type Host } from '../host.ts';

interface AgentMarker {
  readonly client: ClientId;
  readonly name: string;
  readonly value?: string;
  /** True when the agent app also sets this environment variable in terminals that it opens for a person. */
  readonly alsoInTerminals?: boolean;
  /** The original app, if this agent app is a fork. A fork also sets the original app's environment variable. */
  readonly forkOf?: ClientId;
}

// The environment variables that reveal which agent app is running a command. All apps share this one table, because a
// forked app also sets the original app's variable, and the two must be told apart. Do not add variables that only say
// which editor owns the terminal, such as TERM_PROGRAM and CURSOR_TRACE_ID.
const MARKERS: readonly AgentMarker[] = [
  // Claude Code's editor extensions set CLAUDECODE in a person's terminal too, but never CLAUDE_CODE_CHILD_SESSION
  // (code.claude.com/docs/en/env-vars).
  { client: 'claude-code', name: 'CLAUDECODE', value: '1', alsoInTerminals: true },
  { client: 'claude-code', name: 'CLAUDE_CODE_CHILD_SESSION', value: '1' },
  { client: 'codex', name: 'CODEX_THREAD_ID' },
  { client: 'opencode', name: 'OPENCODE', value: '1', alsoInTerminals: true },
  { client: 'kilo', name: 'KILO', value: '1', alsoInTerminals: true, forkOf: 'opencode' },
  { client: 'gemini', name: 'GEMINI_CLI', value: '1' },
  { client: 'qwen', name: 'QWEN_CODE', value: '1', forkOf: 'gemini' },
  { client: 'copilot', name: 'COPILOT_CLI', value: '1' },
  { client: 'vscode', name: 'COPILOT_AGENT', value: '1' },
  { client: 'cursor', name: 'CURSOR_AGENT' },
  { client: 'cline', name: 'CLINE_ACTIVE', value: 'true' },
  { client: 'goose', name: 'GOOSE_TERMINAL', value: '1' },
  { client: 'pi', name: 'PI_CODING_AGENT', value: 'true' },
  // The Grok CLI sets GROK_AGENT=1. Other values do not count: users also set this variable, to name an agent profile.
  { client: 'grok', name: 'GROK_AGENT', value: '1' },
  { client: 'codebuddy', name: 'CODEBUDDY_SESSION_ID' },
  { client: 'qoder', name: 'QODER_CLI', value: '1' },
  { client: 'qoder', name: 'QODERCN_CLI', value: '1' },
];

/** The values of CLAUDE_CODE_ENTRYPOINT that Claude Code itself sets. Other values mean that another app embeds it. */
const CLAUDE_CODE_ITSELF = new Set(['cli', 'sdk-cli', 'claude-vscode']);

/** Variables that show that CodeBuddy Code or Qoder CLI runs inside another app, such as WorkBuddy or QoderWork. */
const EMBEDDING_VARIABLES: Partial<Record<ClientId, readonly string[]>> = {
  codebuddy: ['CODEBUDDY_HOST', 'CODEBUDDY_CODE_ENTRYPOINT'],
  qoder: ['QODER_WORK_INTEGRATION_MODE', 'QODER_AGENT_SDK_ENTRYPOINT'],
};

/**
 * The agent app whose AI runs this command, judged by environment variables. Undefined if a person runs it, or if the
 * variables name several agents, as when one started another. `atTerminal` is true when stdin is a terminal.
 */
export function callingAgent(host: Pick<Host, 'platform' | 'env'>, atTerminal: boolean): ClientId | undefined {
  const set = MARKERS.filter(({ client, name, value, alsoInTerminals }) => {
    const found = variable(host, name);
    if (found === undefined || (alsoInTerminals && atTerminal) || isEmbedded(host, client)) return false;
    return value === undefined || found === value;
  });
  // CLAUDECODE can be inherited from an editor's terminal, so ignore it if another agent's variable is also set.
  const others = set.filter(({ name }) => name !== 'CLAUDECODE');
  const markers = others.length > 0 ? others : set;
  const clients = new Set(markers.map(({ client }) => client));
  for (const { forkOf } of markers) if (forkOf) clients.delete(forkOf);
  return clients.size === 1 ? [...clients][0] : undefined;
}

/** Whether an agent CLI is running inside another app. That app's MCP settings then apply instead of the CLI's. */
function isEmbedded(host: Pick<Host, 'platform' | 'env'>, client: ClientId): boolean {
  if (client === 'claude-code') return !CLAUDE_CODE_ITSELF.has(variable(host, 'CLAUDE_CODE_ENTRYPOINT') ?? 'cli');
  return (EMBEDDING_VARIABLES[client] ?? []).some((name) => variable(host, name) !== undefined);
}
