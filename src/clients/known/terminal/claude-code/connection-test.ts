import type { TurnTest } from '../../../connection-test.ts';
import { joinedListAt } from '../../../settings/layers.ts';
import { projectKey } from './files.ts';
import { settingsOf } from './settings.ts';
import { prefixOf } from './tool-use.ts';

export const connectionTest: TurnTest = {
  // Without these flags Claude Code would start the servers of any `.mcp.json` above, approved or not.
  args: ['-p', 'hi', '--setting-sources', 'user', '--strict-mcp-config'],
  fileArgs: (file) => ['--mcp-config', file],
  env: (home, refusing) => ({
    CLAUDE_CONFIG_DIR: home,
    ANTHROPIC_BASE_URL: refusing,
    ANTHROPIC_API_KEY: 'none',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    // Without these two, the request does not wait for the server, and only names the tools in its prompt.
    ENABLE_TOOL_SEARCH: 'false',
    MCP_CONNECTION_NONBLOCKING: 'false',
  }),
  // The trusted folder is the empty one made for the test, never one of the author's.
  settings: (host, folder) => ({ projects: { [projectKey(host, folder)]: { hasTrustDialogAccepted: true } } }),
  toolPrefix: (server) => `mcp__${server}__`,
  rules(reader, server, folder) {
    const deny = joinedListAt(settingsOf(reader, folder), 'permissions.deny');
    return {
      name: prefixOf(server).slice('mcp__'.length),
      files: { 'settings.json': JSON.stringify({ permissions: { deny } }) },
    };
  },
};
