import fs from 'node:fs';
import path from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { provide } from '../../../../scripts/tools.js';

const version = '1.0.41';

/** Unpacks Grok's binary once for all tests. Grok's launcher would unpack its 166 MB into every test's home folder. */
async function unpack(dir) {
  const unpacked = await provide(`grok-unpacked-${version}`, async (folder) => {
    const packed = fs.readFileSync(`${dir}-linux-${process.arch}/bin/grok.br`);
    fs.mkdirSync(folder);
    fs.writeFileSync(path.join(folder, 'grok'), brotliDecompressSync(packed), { mode: 0o755 });
  });
  return { program: path.join(unpacked, 'grok') };
}

// How the tests install and run Grok. They test its connection by running a prompt, because `grok mcp doctor` reads the
// config differently from a real session.
export default {
  install: { npm: '@xai-official/grok', version, command: 'grok', extras: unpack },
  env: { GROK_DISABLE_AUTOUPDATER: '1' },
  snippet: { file: '.grok/config.toml', key: 'mcp_servers' },
  turn: {
    start({ home, url, approve, start }) {
      const model = `[model.scripted]\nmodel = "scripted"\nbase_url = "${byName(url)}/v1"\napi_key = "none"\n`;
      home.write('.grok/managed_config.toml', model);
      return start(['-p', 'go', '-m', 'scripted', ...(approve ? ['--yolo'] : [])]);
    },
    steps: (tool) => [
      ['search_tool', { query: tool }],
      ['use_tool', { tool_name: `narraleaf__${tool}`, tool_input: {} }],
    ],
  },
};

/** Renames the fake model's host to `localhost`, so that NO_PROXY can exempt it without exempting Studio's address. */
function byName(url) {
  return url.replace('127.0.0.1', 'localhost');
}
