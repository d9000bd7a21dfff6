import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { releaseFiles } from '../../scripts/exe/target.js';
import { CLI } from '../../scripts/root.js';

/** @typedef {import('./server.js').Contender} Contender */

/**
 * Returns the three MCP proxies to benchmark: our relay installed from the npm package, our relay installed from the
 * standalone executable, and mcp-remote with its usual arguments.
 * @param {import('../../scripts/healthy-home.js').HealthyHome} home
 * @param {{ version: string, script: string }} mcpRemote
 * @returns {Promise<{ copies: [ofPackage: Contender, ofExecutable: Contender], peer: Contender }>}
 */
export async function contendersIn({ dir, cwd, env, entry }, mcpRemote) {
  /** @type {(title: string, program: string, lead: string[]) => Promise<Contender>} */
  async function setUp(title, program, lead) {
    await execa(program, [...lead, 'setup', 'cursor', '--transport', 'relay'], { cwd, env, extendEnv: false });
    const config = JSON.parse(fs.readFileSync(path.join(dir, '.cursor', 'mcp.json'), 'utf8'));
    const { command, args } = config.mcpServers.narraleaf;
    // Evict the newly installed executable from the page cache, as a reboot would. Otherwise Linux may cache it in
    // large blocks, which adds some 24 MB of unread pages to the relay's measured memory.
    if (lead.length === 0) await execa`dd if=${command} iflag=nocache count=0`;
    return { title, command, args };
  }
  return {
    copies: [
      await setUp("The package's copy", process.execPath, [CLI]),
      await setUp("The executable's copy", releaseFiles(process.platform, process.arch).executable, []),
    ],
    peer: {
      title: `mcp-remote ${mcpRemote.version}`,
      command: process.execPath,
      args: [mcpRemote.script, entry.url, '--header', `Authorization:${entry.headers.Authorization}`],
    },
  };
}
