// Qoder runs no prompt without a login, so the tests can only check its `mcp list`.
export default {
  install: { npm: '@qoder-ai/qodercli', version: '1.1.52', command: 'qodercli', node: 24 },
  // Qoder starts a stdio server only in a folder that it trusts.
  prepare: ({ home }) => home.write('.qoder/settings.json', { permissions: { trustDirectories: [home.at('work')] } }),
  snippet: { file: '.qoder/settings.json' },
  ask: { args: ['mcp', 'list'], yes: /narraleaf: .* - Connected/ },
};
