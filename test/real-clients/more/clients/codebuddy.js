export default {
  // The SDK package contains the official headless build of CodeBuddy Code 2.117.0.
  install: {
    npm: '@tencent-ai/agent-sdk',
    version: '0.3.201',
    command: 'codebuddy',
    file: 'cli/dist/codebuddy-headless.js',
    node: 24,
  },
  env: { DISABLE_TELEMETRY: '1', DISABLE_AUTOUPDATER: '1', CODEBUDDY_DEFER_TOOL_LOADING: 'false' },
  snippet: { file: '.codebuddy/.mcp.json' },
  turn: {
    start({ home, url, approve, start }) {
      const scripted = { id: 'scripted', apiKey: 'none', url: `${url}/v1/chat/completions`, supportsToolCall: true };
      home.write('.codebuddy/models.json', { models: [scripted] });
      const approval = approve ? ['--allowedTools', 'mcp__narraleaf', 'DeferExecuteTool'] : [];
      return start(['-p', 'go', '--model', 'scripted', ...approval], { env: { CODEBUDDY_API_KEY: 'none' } });
    },
    steps: (tool) => [[`mcp__narraleaf__${tool}`]],
  },
};
