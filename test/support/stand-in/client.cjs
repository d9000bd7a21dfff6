// A stand-in for an agent client's command. It tries the entry in its user file for real, answers in that client's
// words, and appends how it was started to `record`. `behaviour` is honest, refuses, accepts, babbles or hangs.
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const line = (value) => JSON.stringify(value);
const CLIENTS = {
  'claude-code': {
    file: (env) => path.join(env.CLAUDE_CONFIG_DIR, '.claude.json'),
    say: (ok) => `narraleaf:\n  Status: ${ok ? '✔ Connected' : '✘ Failed to connect'}`,
  },
  codex: {
    file: (env) => path.join(env.CODEX_HOME, 'config.toml'),
    say: (ok) => line({ id: 2, result: { data: [{ name: 'narraleaf', tools: ok ? { agent_status: {} } : {} }] } }),
  },
  opencode: {
    file: (env) => path.join(env.HOME, '.config', 'opencode', 'opencode.json'),
    say: (ok) => `●  ${ok ? '✓' : '✗'} narraleaf \x1b[90m${ok ? 'connected' : 'failed'}`,
  },
  gemini: {
    file: (env) => path.join(env.GEMINI_CLI_HOME, '.gemini', 'settings.json'),
    say: (ok) => `✓ narraleaf: somewhere (http) - ${ok ? 'Connected' : 'Disconnected'}`,
  },
  copilot: {
    file: (env) => path.join(env.COPILOT_HOME, 'mcp-config.json'),
    say: (ok) =>
      ['pending', ok ? 'connected' : 'needs-auth']
        .map((status) => line({ type: 'session.mcp_server_status_changed', data: { serverName: 'narraleaf', status } }))
        .join('\n'),
  },
};

module.exports = async function run(client, record, behaviour) {
  const file = CLIENTS[client].file(process.env);
  const config = fs.readFileSync(file, 'utf8');
  const { pid, env, argv } = process;
  const mode = fs.statSync(file).mode & 0o777;
  fs.appendFileSync(
    record,
    `${line({ client, pid, args: argv.slice(2), env, cwd: process.cwd(), file, mode, config })}\n`,
  );
  // Real clients print their config, token included, when it displeases them.
  console.error(`RAW OUTPUT ${config}`);
  if (behaviour === 'hangs') setTimeout(() => {}, 120_000);
  else if (behaviour !== 'babbles')
    console.log(CLIENTS[client].say(behaviour === 'honest' ? await tries(client, config) : behaviour === 'accepts'));
};

async function tries(name, config) {
  const body = line({ jsonrpc: '2.0', id: 1, method: 'initialize', params: { clientInfo: { name } } });
  const [command, ...args] = config.match(/[^"]+\.AppImage|[^"]+MacOS[^"]+|--[^"]+/g) ?? [];
  if (config.includes('--mcp-stdio')) {
    const child = spawn(
      command,
      args.filter((arg) => arg.startsWith('--')),
    );
    child.stdin.end(`${body}\n`);
    return (await child.stdout.toArray()).join('').includes('"result"');
  }
  const headers = { authorization: /Bearer [^"]+/.exec(config)?.[0] ?? '' };
  return (await fetch(/http:[^"]+/.exec(config)[0], { method: 'POST', headers, body })).ok;
}
