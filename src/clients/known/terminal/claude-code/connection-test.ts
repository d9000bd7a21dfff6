import type { TurnTest } from '../../../connection-test.ts';
import { joinedListAt } from '../../../settings/layers.ts';
import { projectKey } from './files.ts';
import { settingsOf } from './settings.ts';
import { prefixOf } from './tool-use.ts';

export const connectionTest: TurnTest = {
  // With a prompt it would start the servers of any `.mcp.json` above its folder, approved or not.
  args: ['-p', 'hi', '--setting-sources', 'user', '--strict-mcp-config'],
  fileArgs: (file) => ['--mcp-config', file],
  env: (home, refusing) => ({
    CLAUDE_CONFIG_DIR: home,
    ANTHROPIC_BASE_URL: refusing,
    ANTHROPIC_API_KEY: 'none',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    // Otherwise the tools are only named in the prompt, and the request does not wait for the server.
    ENABLE_TOOL_SEARCH: 'false',
    MCP_CONNECTION_NONBLOCKING: 'false',
  }),
  // The folder that this trusts is the empty one made for the trial.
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
