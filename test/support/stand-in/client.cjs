// A stand-in for an agent client's command, such as `codex`. It appends how it was started to the file `record`, asks
// the server in its config file for the tool list, and then acts on `behaviour`:
// - `honest`: sends all the listed tools to its model.
// - `refuses`: sends none of them.
// - `wipes`: sends none, after deleting the temporary folder of `doctor --deep`, as a disk cleaner might.
// - `accepts`: sends only `agent_status`, whatever the server listed.
// - `forgets`: sends all but the first.
// - `defers`: only names them in the system prompt.
// With `babbles` it exits before asking the server, and with `hangs` it only waits for two minutes.
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const line = (value) => JSON.stringify(value);
const CLIENTS = {
  'claude-code': {
    file: (env) => path.join(env.CLAUDE_CONFIG_DIR, '.claude.json'),
    tools: (names) => names.map((name) => ({ name: `mcp__narraleaf__${name}` })),
  },
  codex: {
    file: (env) => path.join(env.CODEX_HOME, 'config.toml'),
    tools: (names) => [{ type: 'namespace', name: 'mcp__narraleaf', tools: names.map((name) => ({ name })) }],
  },
  opencode: {
    file: (env) => path.join(env.HOME, '.config', 'opencode', 'opencode.json'),
    tools: (names) => names.map((name) => ({ function: { name: `narraleaf_${name}` } })),
  },
  gemini: {
    file: (env) => path.join(env.GEMINI_CLI_HOME, '.gemini', 'settings.json'),
    tools: (names) => [{ functionDeclarations: names.map((name) => ({ name: `mcp_narraleaf_${name}` })) }],
  },
  copilot: {
    file: (env) => path.join(env.COPILOT_HOME, 'mcp-config.json'),
    tools: (names) => names.map((name) => ({ function: { name: `narraleaf-${name}` } })),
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
  // Print the config, token included, because real clients do so when they reject a config.
  console.error(`RAW OUTPUT ${config}`);
  if (behaviour === 'hangs') setTimeout(() => {}, 120_000);
  if (argv.includes('features') && config.includes('always')) console.error('Caused by:\n    in `web_search`\n');
  if (['hangs', 'babbles'].includes(behaviour) || !argv.includes('hi')) return;

  const listed = await listTools(client, config);
  if (behaviour === 'wipes') fs.rmSync(path.dirname(env.HOME), { recursive: true });
  const sent = { refuses: [], wipes: [], defers: [], accepts: ['agent_status'], forgets: listed.slice(1) };
  const names = sent[behaviour] ?? listed;
  const tools = [{ name: 'shell' }, ...CLIENTS[client].tools(names)];
  // `doctor --deep` uses one local server as both the client's proxy and its model API, so HTTP_PROXY is the model's
  // address too. That server refuses every request.
  await fetch(env.HTTP_PROXY, { method: 'POST', body: line({ tools, system: behaviour === 'defers' ? listed : [] }) });
};

async function listTools(name, config) {
  const bodies = [{ method: 'initialize', params: { clientInfo: { name } } }, { method: 'tools/list' }].map(
    (message, id) => line({ jsonrpc: '2.0', id, ...message }),
  );
  const namesIn = (reply) => JSON.parse(reply).result?.tools.map((tool) => tool.name) ?? [];
  const [command, ...args] = config.match(/[^"]+\.AppImage|[^"]+MacOS[^"]+|--[^"]+/g) ?? [];
  if (config.includes('--mcp-stdio')) {
    const child = spawn(
      command,
      args.filter((arg) => arg.startsWith('--')),
    );
    child.stdin.end(`${bodies.join('\n')}\n`);
    return namesIn((await child.stdout.toArray()).join('').split('\n')[1]);
  }
  const headers = { authorization: /Bearer [^"]+/.exec(config)?.[0] ?? '' };
  const post = (body) => fetch(/http:[^"]+\/mcp/.exec(config)[0], { method: 'POST', headers, body });
  await post(bodies[0]);
  return namesIn(await (await post(bodies[1])).text());
}
