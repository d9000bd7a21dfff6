// Runs under Wine. Starts an entry's command as a client would, calls the tools in turn, and prints their texts.
const { spawn } = require('node:child_process');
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

  await ask('start', 'initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'claude-ai' },
  });
  const texts = [];
  for (const [id, name] of tools.entries()) {
    texts.push((await ask(id, 'tools/call', { name, arguments: toolArguments[name] })).content[0].text);
  }
  server.stdin.end();
  const [exit] = await closed;
  process.stdout.write(JSON.stringify({ texts, exit }));
}

void main(JSON.parse(process.argv[2]));
