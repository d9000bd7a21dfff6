import type { RunningProcess } from '../../platform/processes/list.ts';

/** Whether a process named like `claude` is Claude Desktop. Claude Code's program has that name too. */
export function isClaudeDesktop({ name, executable = '' }: RunningProcess): boolean {
  return (
    /^(?:Claude|Claude\.exe|claude-desktop)$/.test(name) ||
    /\\(?:AnthropicClaude|WindowsApps\\Claude_[^\\]+)\\(?:app[^\\]*\\)?claude\.exe$/i.test(executable)
  );
}
