// Makes a checkout ready to run: installs and builds, each only when needed. It runs before any dependency exists.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { bundleFile, cacheFileFor } from '../bin/bundle.js';
import { refuseOldNode } from '../bin/node-version.js';
import { root } from './root.js';

const BUILD_INPUTS = ['src', 'bin', 'scripts', 'package.json', 'package-lock.json'];

refuseOldNode();
process.chdir(root);

if (needsInstall()) {
  // These flags override options that `npm ci` would inherit from a parent `npm install --global` or
  // `npm pack --dry-run`. `--ignore-scripts` stops our `prepare` script from running this file again. No dependency
  // needs an install script.
  const flags = '--include=dev --include=optional --global=false --dry-run=false --ignore-scripts';
  step(
    'Installing dependencies (first run only)',
    `npm ci ${flags} --no-audit --no-fund --loglevel=error`,
    'Check the network connection, then run the same command again.',
  );
}
if (!process.argv.includes('--install-only') && needsBuild()) {
  step('Building', `"${process.execPath}" scripts/build.js`, 'The cause is shown above.');
}

function needsInstall() {
  const stats = fs.lstatSync('node_modules', { throwIfNoEntry: false });
  // Never install into a symlinked node_modules: it belongs to another checkout, and `npm ci` would empty it.
  if (stats && stats.isSymbolicLink()) return false;

  // npm writes this file last, so if it is missing, the install never ran or was interrupted.
  const record = 'node_modules/.package-lock.json';
  if (!fs.existsSync(record)) return true;
  const installed = lockedPackages(record);
  return Object.entries(lockedPackages('package-lock.json')).some(([folder, wanted]) => {
    const found = installed[folder];
    return found ? found.version !== wanted.version : folder !== '' && !wanted.optional;
  });
}

/**
 * @param {string} file
 * @returns {Record<string, { version: string, optional?: boolean }>}
 */
function lockedPackages(file) {
  return JSON.parse(fs.readFileSync(file, 'utf8')).packages;
}

function needsBuild() {
  // The last file that the build writes is the V8 code cache for `doctor`, so its mtime is the build time. The file's
  // name includes the Node.js version, so switching Node.js causes a rebuild.
  const cacheFile = cacheFileFor('doctor');
  if (!fs.existsSync(cacheFile) || !fs.existsSync(bundleFile)) return true;
  const builtAt = fs.statSync(cacheFile).mtimeMs;
  return BUILD_INPUTS.some((input) => changedSince(input, builtAt));
}

/**
 * Whether anything under `file` changed after `time`. Deleting a file counts, since that updates its folder's mtime.
 * @param {string} file
 * @param {number} time
 * @returns {boolean}
 */
function changedSince(file, time) {
  const stats = fs.lstatSync(file);
  if (stats.mtimeMs > time) return true;
  return stats.isDirectory() && fs.readdirSync(file).some((name) => changedSince(path.join(file, name), time));
}

/**
 * Runs one step, and exits if it fails. Its output is shown only then, and on stderr, so stdout stays clean.
 * @param {string} title
 * @param {string} command Run by the shell, because npm is a .cmd file on Windows.
 * @param {string} advice
 */
function step(title, command, advice) {
  process.stderr.write(`${title}...\n`);
  const { status, stdout, stderr } = spawnSync(command, { shell: true, encoding: 'utf8' });
  if (status === 0) return;
  process.stderr.write(`${stdout}${stderr}\n${title} failed. ${advice}\n`);
  process.exit(1);
}
