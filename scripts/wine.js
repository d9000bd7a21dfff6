// Runs Windows programs on Linux for tests, using Debian's Wine and the Windows node.exe from conda-forge.
import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { lock } from 'proper-lockfile';
import { aptInstall } from './apt.js';
import { enterLoopbackNamespace } from './isolate.js';
import { condaTool, NODE_VERSIONS, provide } from './tools.js';
import { buildShims, copyWithShim } from './wine-shims.js';

/** The LC_ALL value that makes Wine run programs in each Windows code page: Japanese (932) or Chinese (936). */
const LOCALES = { 932: 'ja_JP.UTF-8', 936: 'zh_CN.UTF-8' };

/**
 * @typedef {object} Wine
 * @property {string} nodeExe Node.js, where its installer would put it.
 * @property {string} driveC The folder that Windows programs see as C:. Linux's / is Z:.
 * @property {NodeJS.ProcessEnv} env The whole environment for `wine`, in code page 932.
 * @property {typeof LOCALES} locales The LC_ALL for each code page.
 */

/** @param {keyof typeof NODE_VERSIONS} major */
export async function windowsNode(major) {
  return path.join(await condaTool('nodejs', NODE_VERSIONS[major], { platform: 'win-64' }), 'node.exe');
}

/**
 * Installs Wine and its tools if missing, then runs `work` with Wine in a loopback-only network namespace. To enter the
 * namespace, the calling script is restarted (see isolate.js). Do any downloads before calling this function.
 * @template T
 * @param {(wine: Wine) => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function withWine(work) {
  await installPackages();
  const node = await windowsNode(22);
  const localeFolders = await Promise.all(Object.values(LOCALES).map(compileLocale));
  await enterLoopbackNamespace();

  const folder = await provide('wine', makePrefix);
  const prefix = path.join(folder, 'prefix');
  const driveC = path.join(prefix, 'drive_c');
  const env = { ...wineVariables(folder), LOCPATH: localeFolders.join(':'), LC_ALL: LOCALES[932] };
  const wine = execa({ env, extendEnv: false, stdio: 'ignore' });
  // Lock the Wine prefix against other runs: its single wineserver can serve only one network namespace.
  const release = await lock(prefix, { stale: 60_000, retries: { retries: 900, factor: 1 } });
  const stop = async () => {
    await wine({ reject: false })`wineserver --kill`;
    await wine`wineserver --wait`;
  };
  try {
    // Stop any wineserver that an interrupted run left running.
    await stop();
    resetRegistry(prefix);
    await buildShims(path.join(driveC, 'windows', 'system32'));
    const nodeExe = copyWithShim(node, path.join(driveC, 'Program Files', 'nodejs', 'node.exe'));
    // Start wineserver without the right to bind ports below 1024, so that tests can provoke a real EACCES. Under Wine,
    // this process binds the sockets of every Windows program.
    await wine`setpriv --bounding-set=-net_bind_service --inh-caps=-net_bind_service wineserver --persistent`;
    await wine`wine cmd /c exit`;
    return await work({ nodeExe, driveC, env, locales: LOCALES });
  } finally {
    await stop();
    await release();
  }
}

async function installPackages() {
  const signs = {
    wine: '/usr/bin/wine',
    wine64: '/usr/lib/wine/wine64',
    iproute2: '/usr/bin/ip',
    binutils: '/usr/bin/objcopy',
    locales: '/usr/share/i18n/locales/ja_JP',
  };
  const missing = Object.entries(signs).flatMap(([name, sign]) => (fs.existsSync(sign) ? [] : [name]));
  if (missing.length > 0) await aptInstall('Wine and its tools', missing);
}

/** @param {string} locale */
function compileLocale(locale) {
  return provide(`locale-${locale}`, async (folder) => {
    fs.mkdirSync(folder);
    await execa`localedef -i ${path.parse(locale).name} -f UTF-8 ${path.join(folder, locale)}`;
  });
}

/** @param {string} folder */
async function makePrefix(folder) {
  fs.mkdirSync(path.join(folder, 'home'), { recursive: true });
  // Disable mscoree, Wine's .NET loader, so that Wine does not offer to install Mono while it creates the prefix.
  const env = { ...wineVariables(folder), WINEDLLOVERRIDES: 'mscoree,mshtml=;winemenubuilder.exe=d' };
  const wine = execa({ env, extendEnv: false, stdio: 'ignore' });
  await wine`wineboot --init`;
  // A new Wine prefix reports Windows 7, on which Node.js refuses to start.
  await wine`wine winecfg -v win10`;
  await wine`wineserver --wait`;
}

/** @param {string} folder */
function wineVariables(folder) {
  return {
    PATH: process.env.PATH,
    HOME: path.join(folder, 'home'),
    LC_ALL: 'C.UTF-8',
    WINEPREFIX: path.join(folder, 'prefix'),
    WINEARCH: 'win64',
    WINEDEBUG: '-all',
    // Disable three parts of Wine: amsi (malware scanning, which breaks PowerShell), mshtml (which offers to install
    // the Gecko browser engine) and winemenubuilder (which creates desktop menus).
    WINEDLLOVERRIDES: 'amsi,mshtml=;winemenubuilder.exe=d',
  };
}

/**
 * Resets Wine's registry to a snapshot, to clear values that an interrupted test run left. The first call ever takes
 * the snapshot.
 * @param {string} prefix
 */
function resetRegistry(prefix) {
  for (const hive of ['user.reg', 'system.reg'].map((name) => path.join(prefix, name))) {
    if (fs.existsSync(`${hive}.first`)) fs.copyFileSync(`${hive}.first`, hive);
    else fs.copyFileSync(hive, `${hive}.first`);
  }
}
