const PROVIDER = 'openai-compatible';

function start({ home, url, start: startClient }) {
  const settings = { provider: PROVIDER, apiKey: 'none', model: 'scripted', baseUrl: `${url}/v1` };
  home.write('.cline/data/settings/providers.json', {
    version: 1,
    lastUsedProvider: PROVIDER,
    providers: { [PROVIDER]: { settings, updatedAt: new Date().toISOString(), tokenSource: 'manual' } },
  });
  // Without `--act`, Cline keeps the turn going until the model calls a tool to declare the task finished.
  return startClient(['--json', '--act', 'say hello']);
}

export default {
  install: { npm: 'cline', version: '3.0.76', command: 'cline', file: `../@cline/cli-linux-${process.arch}/bin/cline` },
  env: { CLINE_SESSION_BACKEND_MODE: 'local', CLINE_NO_AUTO_UPDATE: '1' },
  snippet: { file: '.cline/data/settings/cline_mcp_settings.json', cause: 'client.entry-invalid' },
  // Cline has no command that lists servers, so look for Studio's tools in its first request to the model.
  async ask(session) {
    const model = await session.startModel(() => undefined);
    try {
      const run = start({ ...session, url: model.url });
      await session.until(() => run.hasEnded() || model.requests.length > 0);
      return model.requests.some(({ tools }) => tools.some(({ name }) => name === 'narraleaf__agent_status'));
    } finally {
      model.close();
    }
  },
  turn: { start, steps: (tool) => [[`narraleaf__${tool}`]] },
};
