const fs = require('node:fs');
const path = require('node:path');
const vm = require('node:vm');

const dist = path.join(__dirname, '..', 'dist');
const bundleFile = path.join(dist, 'narraleaf.cjs');
// V8 rejects a cache from another version or other flags, but may accept one from another system and then crash.
const cacheFile = path.join(dist, `narraleaf-${process.platform}-${process.arch}-${process.version}.cache`);

/**
 * Loads the bundle with the V8 code cache that the build made, if that was for this Node.js. Nothing is written.
 * @returns {{ main: () => Promise<void>, script: vm.Script }}
 */
function loadBundle() {
  // The build keeps the bundle to ASCII, and Latin-1 is the quickest way to decode that.
  const source = fs.readFileSync(bundleFile, 'latin1');
  const script = new vm.Script(`(function (module, require, __filename, __dirname) {${source}\n})`, {
    filename: bundleFile,
    cachedData: readCache(),
  });
  const bundle = { exports: { main: async () => {} } };
  script.runInThisContext()(bundle, require, bundleFile, dist);
  return { main: bundle.exports.main, script };
}

function readCache() {
  try {
    return fs.readFileSync(cacheFile);
  } catch {
    return undefined;
  }
}

module.exports = { bundleFile, cacheFile, loadBundle };
