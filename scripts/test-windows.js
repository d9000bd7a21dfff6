// Runs test/windows: the built CLI on Windows' Node.js under Wine, then the Windows executable. Arguments go to vitest.
import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { aptInstall } from './apt.js';
import { writeExecutable } from './exe/executable.js';
import { windowsFromLinux } from './exe/target.js';
import { root } from './root.js';
import { provide } from './tools.js';
import { withWine } from './wine.js';

/** Wine takes its language and its code page, 932, from this Linux locale. */
const LOCALE = 'ja_JP.UTF-8';

if (process.platform !== 'linux') {
  console.error('This needs Linux and Wine. On Windows itself, run npm test and npm run test:exe.');
  process.exit(1);
}

const locales = await provide('locales', compileLocale);
// withWine starts this script again, and that run inherits the variable.
process.env.NARRALEAF_WINDOWS_EXE ??= await buildExecutable();

process.exitCode = await withWine(async ({ nodeExe, driveC }) => {
  const prefix = path.dirname(driveC);
  const env = {
    PATH: process.env.PATH,
    HOME: path.join(prefix, '..', 'home'),
    LOCPATH: locales,
    LC_ALL: LOCALE,
    WINEPREFIX: prefix,
    WINEDEBUG: '-all',
  };
  await restartWine(prefix, env);
  const { exitCode } = await execa(
    'vitest',
    // One at a time: the tests share one registry, one account and one set of ports.
    ['run', '--mode', 'windows', '--no-file-parallelism', '--testTimeout=180000', ...process.argv.slice(2)],
    {
      cwd: root,
      env: { NARRALEAF_WINE: JSON.stringify({ nodeExe, driveC, env, executable: process.env.NARRALEAF_WINDOWS_EXE }) },
      preferLocal: true,
      stdio: 'inherit',
      reject: false,
    },
  );
  return exitCode ?? 1;
});

/** @param {string} folder */
async function compileLocale(folder) {
  if (!fs.existsSync('/usr/share/i18n/locales/ja_JP')) await aptInstall('the locale sources', ['locales']);
  fs.mkdirSync(folder);
  await execa`localedef -i ja_JP -f UTF-8 ${path.join(folder, LOCALE)}`;
}

async function buildExecutable() {
  const target = await windowsFromLinux();
  process.stderr.write(`Making ${path.basename(target.executable)}...\n`);
  await writeExecutable(target);
  return target.executable;
}

/**
 * Starts wineserver without the right to bind low ports. It binds every Windows program's sockets, so tests can meet a
 * real EACCES.
 * @param {string} prefix
 * @param {NodeJS.ProcessEnv} env
 */
async function restartWine(prefix, env) {
  const wine = execa({ env, extendEnv: false, stdio: 'ignore' });
  await wine`wineserver --kill`;
  await wine`wineserver --wait`;
  resetRegistry(prefix);
  await wine`setpriv --bounding-set=-net_bind_service --inh-caps=-net_bind_service wineserver --persistent`;
  await wine`wine cmd /c exit`;
}

/**
 * A run that was interrupted leaves its values behind, so the registry goes back to what the first run found.
 * @param {string} prefix
 */
function resetRegistry(prefix) {
  for (const hive of ['user.reg', 'system.reg'].map((name) => path.join(prefix, name))) {
    if (fs.existsSync(`${hive}.first`)) fs.copyFileSync(`${hive}.first`, hive);
    else fs.copyFileSync(hive, `${hive}.first`);
  }
}
