// Installs the official Windows builds of five agent clients for the Wine tests. The versions match the Linux tests'.
import path from 'node:path';
import { loadMoreClients } from './more-clients.js';
import { PINNED } from './pinned-clients.js';
import { npmTool, provide } from './tools.js';
import { copyWithShim } from './wine-shims.js';

/** The path of each native client's .exe, relative to the folder of that client's main npm package. */
const NATIVE = {
  claude: '../claude-code-win32-x64/claude.exe',
  codex: '../codex-win32-x64/vendor/x86_64-pc-windows-msvc/bin/codex.exe',
  opencode: '../opencode-windows-x64/bin/opencode.exe',
};
/** The commands of the clients that are Node.js scripts, and so have no .exe to patch for Wine. */
const SCRIPTS = ['gemini', 'qwen'];

/**
 * Installs the Windows builds of the agent clients.
 * @returns {Promise<Record<string, string>>} Each client's path by command: a script, or an `.exe` in its own folder.
 */
export async function installWindowsClients() {
  const more = (await loadMoreClients()).map(({ install }) => ({ ...install, name: install.npm ?? '' }));
  const wanted = [...PINNED, ...more].filter(({ command }) => command in NATIVE || SCRIPTS.includes(command));
  return Object.fromEntries(await Promise.all(wanted.map(async (client) => [client.command, await install(client)])));
}

/** @param {{ command: string, name: string, version: string }} client */
async function install({ command, name, version }) {
  const { dir, bin } = await npmTool(name, version, { os: 'win32' });
  if (SCRIPTS.includes(command)) return bin(command);

  const program = path.join(dir, NATIVE[/** @type {keyof typeof NATIVE} */ (command)]);
  const inFolder = (/** @type {string} */ folder) => path.join(folder, path.basename(program));
  return inFolder(
    await provide(`${command}-${version}-wine`, async (folder) => copyWithShim(program, inFolder(folder))),
  );
}
