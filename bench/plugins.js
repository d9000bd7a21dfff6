// Checks that the time of `doctor` grows linearly with the number of plugins. docs/speed.md has the method.
import { spawnSync } from 'node:child_process';
import os from 'node:os';
import path from 'node:path';
import { makeHealthyHome } from '../scripts/healthy-home.js';
import { CLI } from '../scripts/root.js';

const MAX_RATIO = 10;
const ROUNDS = 3;

/** @typedef {import('../scripts/healthy-home.js').HealthyHome} Home */

/** @type {Record<string, (home: Home, ids: string[]) => void>} */
const INSTALLERS = { Studio: installInStudio, 'Claude Code': installInClaudeCode, Codex: installInCodex };

console.log(`Node.js ${process.version}, ${os.availableParallelism()} × ${os.cpus()[0]?.model}`);
for (const [app, install] of Object.entries(INSTALLERS)) {
  const home = await makeHealthyHome();
  try {
    const [few = Number.NaN, many = Number.NaN] = [500, 5000].map((count) => {
      install(
        home,
        Array.from({ length: count }, (_, index) => `kit${index}`),
      );
      return Array.from({ length: ROUNDS }, () => timeDoctor(home)).sort((a, b) => a - b)[Math.floor(ROUNDS / 2)];
    });
    const holds = many <= few * MAX_RATIO;
    console.log(
      `${app}: 500 plugins ${few.toFixed(0)} ms, 5,000 ${many.toFixed(0)} ms, ${(many / few).toFixed(1)} times as long, must be within ${MAX_RATIO}: ${holds ? 'pass' : 'FAIL'}`,
    );
    if (!holds) process.exitCode = 1;
  } finally {
    await home.remove();
  }
}

/** @param {Home} home */
function timeDoctor({ cwd, env }) {
  const start = performance.now();
  const { status } = spawnSync(process.execPath, [CLI, 'doctor'], { cwd, env, maxBuffer: Infinity });
  if (status !== 0) throw new Error('doctor found a problem in a healthy home.');
  return performance.now() - start;
}

/** @type {(home: Home, ids: string[]) => void} */
function installInStudio(home, ids) {
  const records = ids.map((id) => [id, { manifest: { contributes: { agentTools: [{ name: `${id}.speak` }] } } }]);
  const file = path.join(home.profileDir, 'plugins', 'plugin-registry.json');
  home.write(path.relative(home.dir, file), { 'plugin.records': Object.fromEntries(records) });
}

/** @type {(home: Home, ids: string[]) => void} */
function installInClaudeCode(home, ids) {
  for (const id of ids) home.write(`kits/${id}/.mcp.json`, serverOf(id));
  const records = ids.map((id) => [`${id}@shop`, [{ installPath: path.join(home.dir, 'kits', id) }]]);
  home.write('.claude/plugins/installed_plugins.json', { plugins: Object.fromEntries(records) });
  home.write('.claude/settings.json', { enabledPlugins: Object.fromEntries(ids.map((id) => [`${id}@shop`, true])) });
}

/** @type {(home: Home, ids: string[]) => void} */
function installInCodex(home, ids) {
  for (const id of ids) home.write(`.codex/plugins/cache/shop/${id}/1.0.0/.mcp.json`, serverOf(id));
  home.write('.codex/config.toml', ids.map((id) => `[plugins."${id}@shop"]\nenabled = true\n`).join(''));
}

/** @param {string} id */
function serverOf(id) {
  return { mcpServers: { [id]: { type: 'http', url: `https://${id}.example/mcp` } } };
}
