// An author's home in which everything works, for runs whose speed matters.
import fs from 'node:fs';
import path from 'node:path';
import { installExecutable } from '../test/support/stand-in/install.js';
import { launchStudio } from '../test/support/stand-in/launch.js';
import { makeThrowAwayHome } from './throw-away-home.js';

/** @typedef {Awaited<ReturnType<typeof makeHealthyHome>>} HealthyHome */

/** A throw-away home and clean environment, with the stand-in Studio running and six clients set up for it. */
export async function makeHealthyHome() {
  const home = makeThrowAwayHome('healthy');
  const { dir, bin, env, appData, write } = home;
  const cwd = path.join(dir, 'novels', 'garden');
  fs.mkdirSync(cwd, { recursive: true });

  const executable = installExecutable(dir);
  const projects = [{ name: 'garden', path: cwd }];
  const studio = await launchStudio(home.profileDir, { projects, executable, env });
  const { url } = studio;
  const headers = { Authorization: `Bearer ${studio.token}` };
  const timeout = 1_260_000;
  const entry = { type: 'http', url, headers, timeout };
  const bridge = { command: executable, args: ['--mcp-stdio'] };

  write('.claude.json', { mcpServers: { narraleaf: entry } });
  write(path.join(appData, 'Claude/claude_desktop_config.json'), { mcpServers: { narraleaf: bridge } });
  write(
    '.codex/config.toml',
    `[mcp_servers.narraleaf]\nurl = "${url}"\nhttp_headers = { "Authorization" = "${headers.Authorization}" }\ntool_timeout_sec = 1260\n`,
  );
  write('.config/opencode/opencode.json', { mcp: { narraleaf: { type: 'remote', url, headers, timeout } } });
  write('.cursor/mcp.json', { mcpServers: { narraleaf: { type: 'http', url, headers } } });
  write('.gemini/settings.json', { mcpServers: { narraleaf: { ...bridge, timeout } } });
  write('.gemini/trustedFolders.json', { [cwd]: 'TRUST_FOLDER' });

  async function remove() {
    await studio.crash();
    await home.remove();
  }
  return { dir, bin, cwd, env, entry, profileDir: home.profileDir, write, remove };
}
