import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { bundleFile } from '../../bin/bundle.js';
import pjson from '../../package.json' with { type: 'json' };
import { NOTICES_FILE } from '../build/notices.js';
import { root } from '../root.js';

const ENTRY_POINT = 'server/narraleaf.cjs';
const PROGRAM = 'server/narraleaf-bundle.cjs';
const MAX_BYTES = 2_000_000;

/** The source code of the script that starts the MCP bundle (narraleaf.mcpb). */
const LAUNCHER = `// The entry point of narraleaf.mcpb. Claude Desktop loads it with import(), so it must not test require.main.
require('./node-version.cjs').refuseOldNode();

// Claude Desktop's host rewrites process.argv, so the relay's flags are found by the word before them, not by position.
const commandAt = process.argv.indexOf('relay');
void require('./narraleaf-bundle.cjs').main(commandAt === -1 ? ['relay'] : process.argv.slice(commandAt));
`;

/** The MCP bundle's manifest. Do not add `localization`: it validates, but Claude Code silently loads no server. */
const MANIFEST = {
  manifest_version: '0.3',
  name: 'narraleaf',
  display_name: 'NarraLeaf Studio',
  version: pjson.version,
  description: 'Connects Claude to NarraLeaf Studio on this computer.',
  long_description: [
    'In Studio, open Settings → Agent access, and turn on "Allow agents to connect" and "Allow agents to change projects". If something does not work, ask Claude to run studio_doctor.',
    'Studio の「設定 → エージェント連携」で、「エージェントの接続を許可」と「エージェントによるプロジェクトの変更を許可」をオンにしてください。うまく動かないときは、Claude に「studio_doctor で調べて」と頼んでください。',
    '请在 Studio 的“设置 → Agent 接入”中打开“允许 Agent 连接”和“允许 Agent 修改项目”。如果用不了，请对 Claude 说“用 studio_doctor 检查一下”。',
  ].join('\n\n'),
  author: { name: pjson.name },
  server: {
    type: 'node',
    entry_point: ENTRY_POINT,
    // Pass no `--client` flag, because both Claude Desktop and Claude Code run this same command.
    mcp_config: { command: 'node', args: [`\${__dirname}/${ENTRY_POINT}`, 'relay'] },
  },
  tools_generated: true,
  compatibility: { runtimes: { node: `${pjson.engines.node}.0` } },
};

/**
 * Packs the built program as an MCP bundle. The official packer validates the manifest first.
 * @param {string} output
 */
export async function packMcpb(output) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'narraleaf-mcpb-'));
  try {
    fs.mkdirSync(path.join(folder, 'server'));
    for (const [name, content] of Object.entries(contents())) fs.writeFileSync(path.join(folder, name), content);
    await execa('mcpb', ['pack', folder, output], { preferLocal: true, localDir: root, stdin: 'ignore' });
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
  const { size } = fs.statSync(output);
  if (size >= MAX_BYTES) throw new Error(`${output} has ${size} bytes, and must stay under ${MAX_BYTES}.`);
}

function contents() {
  const launcher = Buffer.from(LAUNCHER);
  const program = fs.readFileSync(bundleFile);
  return {
    'manifest.json': JSON.stringify(MANIFEST, undefined, 2),
    [path.basename(NOTICES_FILE)]: fs.readFileSync(NOTICES_FILE),
    [ENTRY_POINT]: launcher,
    [PROGRAM]: program,
    // This version file makes the unpacked server/ folder count as an installed relay (see src/platform/relay-copy.ts).
    // Only an installed relay caches Studio's tool list in its own folder.
    [`${ENTRY_POINT}.json`]: JSON.stringify({
      version: pjson.version,
      size: launcher.length,
      bundleSize: program.length,
    }),
    'server/node-version.cjs': fs.readFileSync(path.join(root, 'bin', 'node-version.js')),
  };
}
