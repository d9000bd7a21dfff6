const fs = require('node:fs');
const path = require('node:path');
const { cacheFor, runBundle } = require('./compile.js');

const dist = path.join(__dirname, '..', 'dist');
const bundleFile = path.join(dist, 'narraleaf.cjs');

/**
 * Returns the path of a command's V8 code cache. It names the platform, as another system's cache can crash V8.
 * @param {string | undefined} command
 */
function cacheFileFor(command) {
  return path.join(dist, `${cacheFor(command)}-${process.platform}-${process.arch}-${process.version}.cache`);
}

/** Loads the bundled CLI, using the build's V8 code cache if one matches this Node.js. Never writes a cache. */
function loadBundle(command = process.argv[2]) {
  return runBundle(fs.readFileSync(bundleFile), readCache(cacheFileFor(command)), bundleFile);
}

/** @param {string} file */
function readCache(file) {
  try {
    return fs.readFileSync(file);
  } catch {
    return undefined;
  }
}

module.exports = { bundleFile, cacheFileFor, loadBundle };
