function start({ home, url, start: startClient }) {
  const scripted = { name: 'scripted', url: `${url}/v1`, apiKey: 'none', models: ['scripted'] };
  home.write('.local/share/mastracode/settings.json', {
    customProviders: [scripted],
    // Raise `omObservationThreshold`, or Mastra Code has a Google model summarise the history after 30,000 tokens.
    models: { modeDefaults: { build: 'scripted/scripted' }, omObservationThreshold: 10_000_000 },
  });
  return startClient(['--prompt', 'go']);
}

export default {
  install: { npm: 'mastracode', version: '0.32.1', command: 'mastracode', node: 24 },
  heavy: true,
  env: { MASTRA_TELEMETRY_DISABLED: '1' },
  snippet: { file: '.mastracode/mcp.json' },
  // Mastra Code has no command that lists servers, so look for Studio's tools in its first request to the model.
  async ask(session) {
    const model = await session.startModel(() => undefined);
    try {
      const run = start({ ...session, url: model.url });
      const offered = () => model.requests.flatMap(({ tools }) => tools);
      await session.until(() => run.hasEnded() || offered().length > 0);
      if (offered().length === 0) throw new Error(`Mastra Code did not ask the model:\n${run.output()}`);
      return offered().some(({ name }) => name === 'narraleaf_agent_status');
    } finally {
      model.close();
    }
  },
  turn: { start, steps: (tool) => [[`narraleaf_${tool}`]] },
};
