// A temporary home folder in which `doctor` finds nothing wrong, so that benchmarks can time the normal case.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { installExecutable } from '../test/support/stand-in/install.js';
import { launchStudio } from '../test/support/stand-in/launch.js';
import { CLI } from './root.js';
import { makeThrowAwayHome } from './throw-away-home.js';

const CLIENTS = ['claude-code', 'claude-desktop', 'codex', 'opencode', 'cursor', 'gemini'];

/** @typedef {Awaited<ReturnType<typeof makeHealthyHome>>} HealthyHome */

/** Creates a temporary home folder and clean environment, starts a fake Studio, and sets up six clients for it. */
export async function makeHealthyHome() {
  const home = makeThrowAwayHome('healthy');
  const { dir, bin, env, write } = home;
  const cwd = path.join(dir, 'novels', 'garden');
  fs.mkdirSync(cwd, { recursive: true });

  const executable = installExecutable(dir);
  const projects = [{ name: 'garden', path: cwd }];
  const studio = await launchStudio(home.profileDir, { projects, executable, env });
  const { url } = studio;
  const headers = { Authorization: `Bearer ${studio.token}` };
  const entry = { type: 'http', url, headers, timeout: 1_260_000 };
  write('.gemini/trustedFolders.json', { [cwd]: 'TRUST_FOLDER' });
  // Let the real `setup` write the clients' config files, so that they always match what users get.
  execFileSync(process.execPath, [CLI, 'setup', ...CLIENTS], { cwd, env });

  async function remove() {
    await studio.crash();
    await home.remove();
  }
  return { dir, bin, cwd, env, entry, profileDir: home.profileDir, write, remove };
}
