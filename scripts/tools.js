// Pinned programs that scripts need and the package must not depend on. Each is installed once, in a folder of its own.
import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { lock } from 'proper-lockfile';
import { root } from './root.js';

/** The folder where scripts install the tools they need. Set NARRALEAF_TOOLS_DIR to share it between checkouts. */
export const toolsDir = path.resolve(process.env.NARRALEAF_TOOLS_DIR || path.join(root, '.cache', 'tools'));

/** The version tested for each supported major release of Node.js. conda-forge has them for Linux and Windows. */
export const NODE_VERSIONS = { 20: '20.20.0', 22: '22.22.2', 24: '24.16.0' };

/**
 * Installs an npm package.
 * @param {string} name
 * @param {string} version
 * @param {{ scripts?: boolean, os?: 'win32' }} [options] `scripts` lets install scripts run, for a package that cannot
 *   do without. `os` takes the x64 binaries of another system.
 * @returns {Promise<{ dir: string, binDir: string, bin: (command: string) => string }>} The package's folder, npm's
 *   `.bin` folder, and the file behind one of the package's commands.
 */
export async function npmTool(name, version, { scripts = false, os } = {}) {
  const folderName = [name.replace('@', '').replace('/', '-'), version, os].filter(Boolean).join('-');
  const flags = [`--ignore-scripts=${!scripts}`, '--no-audit', '--no-fund', ...(os ? [`--os=${os}`, '--cpu=x64'] : [])];
  const prefix = await provide(folderName, async (folder) => {
    fs.mkdirSync(folder);
    fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ dependencies: { [name]: version } }));
    await execa('npm', ['install', '--prefix', folder, ...flags]);
  });
  const dir = path.join(prefix, 'node_modules', name);
  const { bin } = JSON.parse(fs.readFileSync(path.join(dir, 'package.json'), 'utf8'));
  return {
    dir,
    binDir: path.join(prefix, 'node_modules', '.bin'),
    bin: (command) => path.join(dir, typeof bin === 'string' ? bin : bin[command]),
  };
}

/**
 * Installs a conda-forge package with micromamba.
 * @param {string} name
 * @param {string} version
 * @param {{ platform?: string, alone?: boolean }} [options] `platform` is another system's build, such as `win-64`.
 *   `alone` leaves out the packages that this one depends on.
 * @returns {Promise<string>} The prefix. Its programs are in `bin`, or at the top for Windows.
 */
export function condaTool(name, version, { platform, alone = false } = {}) {
  return provide([name, version, platform].filter(Boolean).join('-'), async (folder) => {
    const source = ['--override-channels', '--channel', 'conda-forge', ...(platform ? ['--platform', platform] : [])];
    const create = ['create', '--yes', '--quiet', '--prefix', folder, ...(alone ? ['--no-deps'] : [])];
    await execa('micromamba', [...create, ...source, `${name}==${version}`], {
      env: { MAMBA_ROOT_PREFIX: path.join(toolsDir, 'micromamba') },
    }).catch((error) => {
      if (error.code !== 'ENOENT') throw error;
      throw new Error(`${name} ${version} comes from conda-forge. Install micromamba, then run this again.`);
    });
  });
}

/**
 * Installs another major release of Node.js for this system (Linux or macOS).
 * @param {keyof typeof NODE_VERSIONS} major
 * @returns {Promise<string>} The `node` program, with its npm beside it.
 */
export async function nodeTool(major) {
  return path.join(await condaTool('nodejs', NODE_VERSIONS[major]), 'bin', 'node');
}

/**
 * Returns a tool's folder, installing the tool unless an earlier run finished doing so. A lock serialises concurrent
 * runs.
 * @param {string} name
 * @param {(folder: string) => Promise<unknown>} install Creates the folder.
 * @returns {Promise<string>}
 */
export async function provide(name, install) {
  const folder = path.join(toolsDir, name);
  const finished = path.join(folder, '.installed');
  if (fs.existsSync(finished)) return folder;

  fs.mkdirSync(toolsDir, { recursive: true });
  const release = await lock(folder, { realpath: false, stale: 60_000, retries: { retries: 900, factor: 1 } });
  try {
    if (!fs.existsSync(finished)) {
      process.stderr.write(`Installing ${name}...\n`);
      fs.rmSync(folder, { recursive: true, force: true });
      await install(folder);
      fs.writeFileSync(finished, '');
    }
  } finally {
    await release();
  }
  return folder;
}
