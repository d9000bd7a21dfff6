import type { TurnTest } from '../../../connection-test.ts';
import { joinedListAt } from '../../../settings/layers.ts';
import { projectKey } from './files.ts';
import { settingsOf } from './settings.ts';
import { nameInRules } from './tool-use.ts';

export const connectionTest: TurnTest = {
  // Without `--setting-sources` and `--strict-mcp-config`, Claude Code would start the servers in a parent folder's
  // `.mcp.json`, even unapproved ones.
  args: ['-p', 'hi', '--setting-sources', 'user', '--strict-mcp-config'],
  fileArgs: (file) => ['--mcp-config', file],
  env: (home, fakeModelUrl) => ({
    CLAUDE_CONFIG_DIR: home,
    ANTHROPIC_BASE_URL: fakeModelUrl,
    ANTHROPIC_API_KEY: 'none',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    // These two variables make Claude Code send the model full tool definitions, and wait for the MCP server first.
    ENABLE_TOOL_SEARCH: 'false',
    MCP_CONNECTION_NONBLOCKING: 'false',
  }),
  // Mark the connection test's empty temporary folder as trusted in Claude Code. The user's folders are never marked.
  settings: (host, folder) => ({ projects: { [projectKey(host, folder)]: { hasTrustDialogAccepted: true } } }),
  toolPrefix: (server) => `mcp__${server}__`,
  rules(reader, server, folder) {
    const deny = joinedListAt(settingsOf(reader, folder), 'permissions.deny');
    return { name: nameInRules(server), files: { 'settings.json': JSON.stringify({ permissions: { deny } }) } };
  },
};
