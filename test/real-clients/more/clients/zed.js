/** How long to wait for Zed to connect before assuming failure. Zed logs nothing for a bad token or ignored entry. */
const SILENCE_MS = 60_000;
const RETYPE_MS = 30_000;

export default {
  install: {
    conda: 'zed',
    version: '0.226.4',
    command: 'zed',
    file: 'lib/zed/zed-editor',
    apt: {
      xvfb: '/usr/bin/Xvfb',
      xdotool: '/usr/bin/xdotool',
      'mesa-vulkan-drivers': '/usr/share/vulkan/icd.d',
    },
  },
  heavy: true,
  env: { ZED_ALLOW_EMULATED_GPU: '1', ZED_ALLOW_ROOT: 'true' },
  snippet: { file: '.config/zed/settings.json', key: 'context_servers' },
  // Zed connects to its MCP servers when it opens a folder, so opening one is enough to test the connection.
  async ask(session) {
    const { until, wasListed, requests } = session;
    const { run } = await openFolder(session);
    const wasRefused = async () => (await requests()).some(({ status }) => status === 401);
    const hasFailed = () => run.output().includes('context server failed to start');
    await until(async () => run.hasEnded() || hasFailed() || (await wasListed()) || (await wasRefused()), SILENCE_MS);
    if (run.hasEnded()) throw new Error(`Zed did not start:\n${run.output()}`);
    return wasListed();
  },
  turn: {
    async start(session) {
      const { home, url, asked, hasFinished, approve, start, until, wasListed } = session;
      home.write('.config/zed/global_settings.json', settingsFor(url, approve));
      home.write('.config/zed/keymap.json', [{ bindings: { f9: 'agent::NewThread' } }]);
      const { run, env } = await openFolder(session, { SCRIPTED_API_KEY: 'none' });
      await until(wasListed);
      // Zed gives no sign that its agent panel is ready. Until then keystrokes are lost, or a chat starts without
      // Studio's tools, so keep opening new chats.
      const wasOffered = () => asked.some(({ tools }) => tools.some(({ name }) => name === 'agent_status'));
      await until(async () => {
        const keys = 'mousemove 400 300 key F9 sleep 4 key g o Return'.split(' ');
        await until(start(keys, { program: '/usr/bin/xdotool', env }).hasEnded);
        return until(wasOffered, RETYPE_MS);
      });
      return { hasEnded: () => run.hasEnded() || hasFinished() };
    },
    steps: (tool) => [[tool]],
  },
};

async function openFolder({ start, until, cwd }, variables) {
  const screen = start(['-displayfd', '1', '-nolisten', 'unix', '-screen', '0', '800x600x24'], {
    program: '/usr/bin/Xvfb',
  });
  const env = { DISPLAY: `:${await until(() => /^(\d+)\n/m.exec(screen.output())?.[1])}` };
  return { run: start([cwd], { env: { ...env, ...variables } }), env };
}

function settingsFor(url, approve) {
  const scripted = { api_url: `${url}/v1`, available_models: [{ name: 'scripted', max_tokens: 1_000_000 }] };
  return {
    language_models: { openai_compatible: { scripted } },
    agent: {
      default_model: { provider: 'scripted', model: 'scripted' },
      tool_permissions: { default: approve ? 'allow' : 'confirm' },
    },
    session: { trust_all_worktrees: true },
    cursor_blink: false,
  };
}
