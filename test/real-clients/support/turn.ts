import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { applyEdits, modify } from 'jsonc-parser';
import { startModel } from './model.ts';

/**
 * For each client, how to run one conversation turn against the fake model at `url`. `approval` holds the flags that
 * approve every tool call, and `prefix` is what the client puts before the names of the server's tools.
 */
const SESSIONS = {
  'claude-code': (url, server) => ({
    command: ['claude', '-p', 'go'],
    approval: ['--allowedTools', `mcp__${server}`],
    prefix: `mcp__${server}__`,
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'none',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      // Make Claude Code send full tool definitions, and wait for the MCP servers before its first model request.
      ENABLE_TOOL_SEARCH: 'false',
      MCP_CONNECTION_NONBLOCKING: 'false',
    },
  }),
  codex: (url, server) => ({
    command: [
      ...'codex exec go --skip-git-repo-check --model scripted'.split(' '),
      ...[
        'analytics.enabled=false',
        'features.shell_snapshot=false',
        'model_provider="scripted"',
        `model_providers.scripted={name="scripted",base_url="${url}/v1"}`,
      ].flatMap((setting) => ['-c', setting]),
    ],
    approval: ['--dangerously-bypass-approvals-and-sandbox'],
    prefix: `mcp__${server}__`,
  }),
  opencode: (url, server) => ({
    command: ['opencode', 'run', 'go', '--model', 'scripted/scripted', '--title', 'go'],
    approval: [],
    prefix: `${server}_`,
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        provider: {
          scripted: { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${url}/v1` }, models: { scripted: {} } },
        },
      }),
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      npm_config_offline: 'true',
    },
  }),
  gemini: (url, server) => ({
    command: ['gemini', '-p', 'go', '--model', 'gemini-2.5-flash'],
    approval: ['--yolo'],
    prefix: `mcp_${server}_`,
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'none', GEMINI_CLI_NO_RELAUNCH: 'true' },
    prepare: chooseGeminiKey,
  }),
  copilot: (url, server) => ({
    command: ['copilot', '-p', 'go'],
    approval: ['--allow-all-tools'],
    prefix: `${server}-`,
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: url,
      COPILOT_MODEL: 'scripted',
      // Copilot does not know the scripted model's context size, and would summarize the history midway through a test
      // that reads 2,000 rows of a story.
      COPILOT_PROVIDER_MAX_PROMPT_TOKENS: '1000000',
    },
  }),
};

/**
 * Runs one conversation turn of a real client against a fake model. Kills the client and throws after `limitMs`. By
 * default the model calls `tool` if offered, then the relay's `studio_wait` for as long as the results ask for it.
 * Options: `decide` replaces that behaviour (see model.ts), `sessions` defines more clients, and `run` starts the
 * client in another way, such as under Wine.
 */
export async function takeTurn(client, { home, studio, cwd, env, sessions, run = runHere, ...options }) {
  const { tool, args = {}, approve = true, server = 'narraleaf', flags = [], limitMs = 120_000 } = options;
  const callOnce = ({ tools, results }) => {
    const offered = (name) => tools.find(({ fullName }) => fullName === session.prefix + name);
    if (results.length === 0) return offered(tool) && { tool: offered(tool), args };
    const wait = results.at(-1).includes('studio_wait') && offered('studio_wait');
    return wait && { tool: wait, args: waitArguments(results.at(-1)) };
  };
  const model = await startModel(options.decide ?? callOnce);
  const session = { ...SESSIONS, ...sessions }[client](model.url, server);
  // The fake Studio cannot list its requests once a test has closed it, so treat that as an empty list.
  const requests = () => studio.requests().catch(() => []);
  const earlier = (await requests()).length;
  const restore = session.prepare?.(home);
  try {
    const command = [...session.command, ...(approve ? session.approval : []), ...flags];
    const ended = await run(command, { home, cwd, env: { ...home.env, ...session.env, ...env }, limitMs });
    const allTools = [...new Set(model.requests.flatMap(({ tools }) => tools.map(({ fullName }) => fullName)))];
    const results = model.requests.findLast((request) => request.results.length > 0)?.results ?? [];
    const received = (await requests()).slice(earlier);
    return {
      ...ended,
      asked: model.requests.length > 0,
      offered: allTools
        .filter((name) => name.startsWith(session.prefix))
        .map((name) => name.slice(session.prefix.length)),
      allTools,
      calls: received
        .filter(({ message }) => message?.method === 'tools/call')
        .map(({ message }) => message.params.name),
      result: results.at(-1),
      results,
      prompt: model.requests.map(({ text }) => text).join('\n'),
    };
  } finally {
    restore?.();
    model.close();
  }
}

/** Extracts the JSON from a tool result's hint, such as `studio_wait with {"id": 1}`. Its quotes may be escaped. */
function waitArguments(result) {
  return JSON.parse(/studio_wait with (\{.*?\})/.exec(result.replaceAll('\\', ''))?.[1] ?? '{}');
}

async function runHere([program, ...args], { home, cwd, env, limitMs }) {
  const started = Date.now();
  const child = spawn(path.join(home.bin, program), args, {
    cwd,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const closed = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text));
  const inTime = await once(child, 'exit', { signal: AbortSignal.timeout(limitMs) }).catch(() => false);
  endGroup(child.pid);
  const [exit] = await closed;
  if (!inTime) throw new Error(`${program} did not end its turn in ${limitMs} ms:\n${output}`);
  return { exit, output: stripVTControlCharacters(output), elapsedMs: Date.now() - started };
}

/** Kills the process group led by `pid`: a detached child process and the processes that it started. */
export function endGroup(pid) {
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // The process group has already exited.
  }
}

/**
 * With GOOGLE_GEMINI_BASE_URL set, Gemini CLI uses GEMINI_API_KEY only if its settings select that kind of login.
 * Returns a function that restores the settings file.
 */
function chooseGeminiKey(home) {
  const file = '.gemini/settings.json';
  const before = fs.existsSync(home.at(file)) ? fs.readFileSync(home.at(file), 'latin1') : undefined;
  const chosen = applyEdits(
    before ?? '{}',
    modify(before ?? '{}', ['security', 'auth', 'selectedType'], 'gemini-api-key', {}),
  );
  home.write(file, Buffer.from(chosen, 'latin1'));
  return () => (before === undefined ? fs.rmSync(home.at(file)) : home.write(file, Buffer.from(before, 'latin1')));
}
