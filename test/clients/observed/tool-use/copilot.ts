import { FORMS, HOME, holding, repository } from '../../../support/scenario.ts';
import { ALL, call, HIDDEN, none, only, rowsOf, without } from './rows.ts';

const { row, having, named } = rowsOf('copilot');
const OURS = holding('copilot', FORMS.copilot.http());
const TRUSTED = { '.copilot/config.json': { trustedFolders: [`${HOME}/work`] } };
const DISABLING = { disabledMcpServers: ['narraleaf'] };
/**
 * The expected result when Studio's MCP server is disabled for the current folder only: Copilot offers no tools to its
 * model, and `doctor` reports no failure.
 */
const OFF_HERE = { offered: [], isOffHere: true };

const settings = (seen, content) =>
  row(seen, `the settings ${JSON.stringify(content)}`, { files: { '.copilot/settings.json': content } });
const plugin = (seen, enabled) => {
  const dir = '.copilot/installed-plugins/_direct/nl';
  const record = {
    name: 'nl',
    marketplace: '',
    version: '1.0.0',
    installed_at: '2026-01-01T00:00:00Z',
    cache_path: `${HOME}/${dir}`,
    enabled,
  };
  return row(seen, `a plugin with enabled: ${enabled}`, {
    text: { mcpServers: {} },
    files: {
      '.copilot/config.json': { installedPlugins: [record] },
      [`${dir}/plugin.json`]: { name: 'nl', version: '1.0.0' },
      [`${dir}/.mcp.json`]: OURS,
    },
  });
};

export const COPILOT_ROWS = [
  row(call('asks'), 'no rules, for a write'),
  row(call('allowed', 'lint'), 'no rules, for a read'),
  row(call('allowed'), 'an approval for the folder', {
    files: {
      ...TRUSTED,
      '.copilot/permissions-config.json': {
        locations: { [`${HOME}/work`]: { tool_approvals: [{ kind: 'mcp', serverName: 'narraleaf', toolName: null }] } },
      },
    },
  }),
  [[], ['status'], ['agent_*', 'narraleaf-build', 'narraleaf/build', 'Build', ' build']].map((tools) =>
    having(HIDDEN, { tools }),
  ),
  having(ALL, { tools: ['*', '!build'], excludeTools: ['*'] }),
  having(only('lint', 'test'), { tools: ['build', 'lint', 'test'], excludeTools: ['build', 'l*'] }),
  having(without(/^build$/), { excludeTools: ['build'], disabledTools: ['lint'], excludedTools: ['test'] }),
  having(none('client.entry-invalid'), { excludeTools: 'build' }),
  settings(call('asks'), { permissions: { allow: ['narraleaf'] } }),
  settings(ALL, { permissions: { deny: ['narraleaf'] }, deniedMcpServers: [{ serverName: 'narraleaf' }] }),
  settings(none('client.disabled'), '\uFEFF// mine\n{"disabledMcpServers":["narraleaf",]}'),
  settings(ALL, '{"disabledMcpServers":["narraleaf"]'),
  settings(ALL, { ...DISABLING, beep: 'x' }),
  row(ALL, 'settings left in config.json', { files: { '.copilot/config.json': DISABLING } }),
  row(ALL, "an untrusted project's settings", { files: { 'work/.github/copilot/settings.json': DISABLING } }),
  ['settings.json', 'settings.local.json'].map((name) =>
    row(OFF_HERE, `a trusted repository's ${name}`, {
      cwd: 'work/sub',
      files: { ...TRUSTED, ...repository('work'), [`work/.github/copilot/${name}`]: DISABLING },
    }),
  ),
  row(ALL, 'COPILOT_ALLOW_ALL in an untrusted folder', {
    text: { mcpServers: {} },
    env: { COPILOT_ALLOW_ALL: 'true' },
    files: { 'work/.mcp.json': OURS },
  }),
  plugin(ALL, true),
  plugin(none('client.not-configured'), false),
  row(ALL, 'a Latin-1 byte', { text: { text: JSON.stringify({ note: 'é', ...OURS }), encoding: 'latin1' } }),
  named('NarraLeaf Studio', 'NarraLeaf-Studio'),
].flat();
