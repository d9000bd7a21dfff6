/**
 * The npm packages and versions of the agent clients that we test. We never run their install scripts, since some start
 * the client. So `native` gives the path of the binary that such a script would have linked.
 */
export const PINNED = [
  { command: 'claude', name: '@anthropic-ai/claude-code', version: '2.1.358', native: 'claude-code-linux-ARCH/claude' },
  { command: 'codex', name: '@openai/codex', version: '0.177.3' },
  { command: 'opencode', name: 'opencode-ai', version: '1.19.5', native: 'opencode-linux-ARCH/bin/opencode' },
  { command: 'gemini', name: '@google/gemini-cli', version: '0.72.0' },
  { command: 'copilot', name: '@github/copilot', version: '1.0.102' },
  { command: 'mcp-remote', name: 'mcp-remote', version: '0.15.1' },
];
