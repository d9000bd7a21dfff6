// Runs under Wine. Starts a stdio MCP server as a client would, calls each tool named in `tools`, and prints the texts.
// An item of `tools` may instead be `{ program, args }`: that program is run while the server is up, and its exit
// status is printed in place of a text.
const { spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const { createInterface } = require('node:readline');

async function main({ command, args, tools, toolArguments = {} }) {
  const server = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  const closed = once(server, 'close');
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  async function ask(id, method, params) {
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
    for (;;) {
      const message = JSON.parse((await lines.next()).value);
      if (message.id === id) return message.result;
    }
  }

  /** Calls a tool and returns its full text. The relay splits a long result, so fetch each part with `studio_more`. */
  async function callToEnd(id, name, toolArgs) {
    const { text } = (await ask(id, 'tools/call', { name, arguments: toolArgs })).content[0];
    const next = /Call studio_more with (\{.*\})\]$/.exec(text);
    const part = text.replace(/\n\[Part \d+ of [^\n]*$/, '');
    return next ? part + (await callToEnd(`${id}+`, 'studio_more', JSON.parse(next[1]))) : part;
  }

  await ask('start', 'initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'claude-ai' },
  });
  const texts = [];
  for (const [id, name] of tools.entries()) {
    if (typeof name !== 'string') texts.push(spawnSync(name.program, name.args).status);
    else texts.push(await callToEnd(id, name, toolArguments[name]));
  }
  server.stdin.end();
  const [exit] = await closed;
  process.stdout.write(JSON.stringify({ texts, exit }));
}

void main(JSON.parse(process.argv[2]));
