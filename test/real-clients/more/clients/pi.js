export default {
  install: { npm: '@earendil-works/pi-coding-agent', version: '1.10.0', command: 'pi', node: 24 },
  env: { PI_OFFLINE: '1' },
  snippet: { file: '.pi/agent/mcp.json' },
  ask: { args: ['mcp', 'list', '--json'], yes: /"state": "connected"/ },
  turn: {
    start({ home, url, start }) {
      const scripted = {
        baseUrl: `${url}/v1`,
        api: 'openai-completions',
        apiKey: 'none',
        models: [{ id: 'scripted' }],
      };
      home.write('.pi/agent/models.json', { providers: { scripted } });
      return start(['-p', 'go', '--model', 'scripted/scripted', '--no-session']);
    },
    // In Pi, the model calls an MCP tool by passing a script to the `codemode` tool.
    steps: (tool) => [['codemode', { code: `return await tools.mcp__narraleaf__${tool}({});` }]],
  },
};
