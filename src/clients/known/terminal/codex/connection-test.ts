import type { TurnTest } from '../../../connection-test.ts';

export const connectionTest: TurnTest = {
  args: ['exec', '--skip-git-repo-check', 'hi'],
  env: (home) => ({ CODEX_HOME: home }),
  // Name a model that Codex does not know (`none`), so that Codex lists every MCP tool in its request to the model.
  settings: (_host, _folder, fakeModelUrl) => ({
    model: 'none',
    model_provider: 'refusing',
    model_providers: { refusing: { name: 'refusing', base_url: fakeModelUrl } },
    features: { plugins: false, shell_snapshot: false },
    analytics: { enabled: false },
  }),
  toolPrefix: (server) => `mcp__${server}__`,
  filterKeys: ['enabled_tools', 'disabled_tools', 'omit_tools_from'],
  loadTest: {
    args: ['features', 'list'],
    refusedKey: (stderr) =>
      /Model provider `.*` not found/.test(stderr) ? 'model_provider' : /^\s+in `(.+)`\s*$/m.exec(stderr)?.[1],
  },
};
