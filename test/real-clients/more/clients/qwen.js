// Qwen Code is tested with a prompt, because `qwen mcp list` can say "connected" for a server that a session ignores.
export default {
  install: { npm: '@qwen-code/qwen-code', version: '0.24.4', command: 'qwen', node: 24 },
  env: { QWEN_CODE_NO_RELAUNCH: 'true', QWEN_USAGE_STATISTICS_ENABLED: 'false' },
  snippet: { file: '.qwen/settings.json', cause: 'client.legacy-sse' },
  turn: {
    start: ({ url, approve, start }) =>
      start(
        [
          '-p',
          'go',
          '--auth-type',
          'openai',
          ...(approve ? ['--allowed-tools', 'mcp__narraleaf'] : ['--approval-mode', 'default']),
        ],
        {
          env: { OPENAI_BASE_URL: `${byName(url)}/v1`, OPENAI_API_KEY: 'none', OPENAI_MODEL: 'scripted' },
        },
      ),
    steps: (tool) => [
      ['tool_search', { query: `select:mcp__narraleaf__${tool}` }],
      ['tool_call', { name: `mcp__narraleaf__${tool}`, arguments: {} }],
    ],
  },
};

/** Makes the fake LLM's URL use `localhost`, so that NO_PROXY can list it without also matching Studio's 127.0.0.1. */
function byName(url) {
  return url.replace('127.0.0.1', 'localhost');
}
