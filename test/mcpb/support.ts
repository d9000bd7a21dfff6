import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { unzipSync } from 'fflate';
import { packMcpb } from '../../scripts/mcpb/pack.js';
import { connectEntry } from '../relay/support.ts';

const HOST = fileURLToPath(new URL('desktop-host.cjs', import.meta.url));
const EXTENSION_ID = 'local.mcpb.narraleaf-doctor.narraleaf';

/** Packs narraleaf.mcpb as a release does, and gives its bytes. */
export async function packBundle() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'narraleaf-packed-'));
  try {
    await packMcpb(path.join(folder, 'narraleaf.mcpb'));
    return fs.readFileSync(path.join(folder, 'narraleaf.mcpb'));
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

export function unpack(home, bundle, folder) {
  for (const [name, bytes] of Object.entries(unzipSync(bundle))) home.write(path.join(folder, name), bytes);
  return home.at(folder);
}

/** Unpacks the .mcpb `bundle` into the folder that Claude Desktop is said to use for extensions. Returns its path. */
export function installInDesktop(home, bundle, { isEnabled = true, dataDir = path.join(home.appData, 'Claude') } = {}) {
  home.write(path.join(dataDir, 'Claude Extensions Settings', `${EXTENSION_ID}.json`), { isEnabled });
  return unpack(home, bundle, path.join(dataDir, 'Claude Extensions', EXTENSION_ID));
}

/** Starts the Claude Desktop extension unpacked in `dir`, inside a script that imitates Claude Desktop. */
export function startInDesktop(home, dir, { node = process.execPath, name = 'claude-ai' } = {}) {
  const { args } = home.readJson(path.join(dir, 'manifest.json')).server.mcp_config;
  const entry = { command: node, args: [HOST, ...args.map((arg) => arg.replace('${__dirname}', dir))] };
  // Start in the root folder, because Claude Desktop runs an extension with a system folder as its working folder.
  return connectEntry(home, entry, { name, cwd: path.parse(home.dir).root });
}
