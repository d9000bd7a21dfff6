// Windows programs on Linux: Debian's Wine, and Node's own node.exe as conda-forge packs it.
import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { lock } from 'proper-lockfile';
import { aptInstall } from './apt.js';
import { enterLoopbackNamespace } from './isolate.js';
import { condaTool, NODE_VERSIONS, provide } from './tools.js';

/**
 * @typedef {object} Wine
 * @property {string} nodeExe
 * @property {string} driveC The folder that Windows programs see as C:. Linux's / is Z:.
 */

/** @param {keyof typeof NODE_VERSIONS} major */
export async function windowsNode(major) {
  return path.join(await condaTool('nodejs', NODE_VERSIONS[major], { platform: 'win-64' }), 'node.exe');
}

/**
 * Installs what is missing, then does `work` with Wine running in a loopback-only network namespace. The script is
 * started again in there (see isolate.js), so whatever else needs the network comes before this call.
 * @template T
 * @param {(wine: Wine) => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function withWine(work) {
  await installWine();
  const nodeExe = await windowsNode(22);
  await enterLoopbackNamespace();

  const folder = await provide('wine', makePrefix);
  const options = wineOptions(folder);
  // Lock the Wine prefix: it has one wineserver, whose sockets belong to one network namespace, so runs cannot share
  // it.
  const release = await lock(path.join(folder, 'prefix'), { stale: 60_000, retries: { retries: 900, factor: 1 } });
  try {
    await execa('wineserver', ['--persistent'], options);
    await execa('wine', ['cmd', '/c', 'exit'], options);
    const driveC = path.join(folder, 'prefix', 'drive_c');
    return await work({ nodeExe, driveC });
  } finally {
    await execa('wineserver', ['--kill'], { ...options, reject: false });
    await execa('wineserver', ['--wait'], options);
    await release();
  }
}

async function installWine() {
  if (!(await execa('wine', ['--version'], { reject: false })).failed) return;
  await aptInstall('Wine', ['wine', 'wine64', 'iproute2']);
}

/** @param {string} folder */
async function makePrefix(folder) {
  fs.mkdirSync(path.join(folder, 'home'), { recursive: true });
  const wine = execa(wineOptions(folder));
  await wine`wineboot --init`;
  // A new Wine prefix reports Windows 7, on which Node.js refuses to start.
  await wine`wine winecfg -v win10`;
  await wine`wineserver --wait`;
}

/** @param {string} folder */
function wineOptions(folder) {
  const env = {
    PATH: process.env.PATH,
    HOME: path.join(folder, 'home'),
    LC_ALL: 'C.UTF-8',
    WINEPREFIX: path.join(folder, 'prefix'),
    WINEARCH: 'win64',
    WINEDEBUG: '-all',
    // Stops Wine from installing Mono and Gecko, and from adding desktop menu entries.
    WINEDLLOVERRIDES: 'mscoree,mshtml=;winemenubuilder.exe=d',
  };
  return /** @type {const} */ ({ env, extendEnv: false, stdio: 'ignore' });
}
