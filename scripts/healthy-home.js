// An author's home in which everything works, for runs whose speed matters.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { installExecutable } from '../test/support/stand-in/install.js';
import { launchStudio } from '../test/support/stand-in/launch.js';

/** @typedef {Awaited<ReturnType<typeof makeHealthyHome>>} HealthyHome */

/** A throw-away home and clean environment, with the stand-in Studio running and six clients set up for it. */
export async function makeHealthyHome() {
  const root = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'narraleaf-healthy-')));
  const dir = path.join(root, 'author');
  const cwd = path.join(dir, 'novels', 'garden');
  fs.mkdirSync(cwd, { recursive: true });
  const folders = /** @type {Record<string, string>} */ ({
    win32: 'AppData/Roaming',
    darwin: 'Library/Application Support',
  });
  const appData = path.join(dir, folders[process.platform] ?? '.config');
  const windows = {
    USERPROFILE: dir,
    APPDATA: appData,
    LOCALAPPDATA: path.join(dir, 'AppData', 'Local'),
    SystemRoot: process.env.SystemRoot,
  };
  const env = {
    HOME: dir,
    PATH: path.join(root, 'bin'),
    LANG: 'en_US.UTF-8',
    ...(process.platform === 'win32' && windows),
  };

  /** @type {(file: string, content: string | object) => void} */
  const write = (file, content) => {
    const target = path.resolve(dir, file);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  };

  const executable = installExecutable(dir);
  const projects = [{ name: 'garden', path: cwd }];
  const studio = await launchStudio(path.join(appData, 'NarraLeaf Studio'), { projects, executable, env });
  const { url } = studio;
  const headers = { Authorization: `Bearer ${studio.token}` };
  const entry = { type: 'http', url, headers };

  write('.claude.json', { mcpServers: { narraleaf: entry } });
  write(path.join(appData, 'Claude/claude_desktop_config.json'), {
    mcpServers: { narraleaf: { command: executable, args: ['--mcp-stdio'] } },
  });
  write(
    '.codex/config.toml',
    `[mcp_servers.narraleaf]\nurl = "${url}"\nhttp_headers = { "Authorization" = "${headers.Authorization}" }\n`,
  );
  write('.config/opencode/opencode.json', { mcp: { narraleaf: { type: 'remote', url, headers } } });
  write('.cursor/mcp.json', { mcpServers: { narraleaf: entry } });
  write('.gemini/settings.json', { mcpServers: { narraleaf: { httpUrl: url, headers } } });
  write('.gemini/trustedFolders.json', { [cwd]: 'TRUST_FOLDER' });

  async function remove() {
    await studio.crash();
    fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
  return { dir, cwd, env, entry, write, remove };
}
