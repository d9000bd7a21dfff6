const path = require('node:path');
const vm = require('node:vm');

/**
 * The names of the V8 code caches. A larger cache loads more slowly, so `setup` and `relay` each have their own, and
 * other commands share `doctor`'s.
 */
exports.CACHES = /** @type {const} */ (['setup', 'relay', 'doctor']);

/** @param {string | undefined} command */
exports.cacheFor = (command) => exports.CACHES.find((name) => name === command) ?? 'doctor';

/**
 * Compiles and runs the bundle. V8 silently ignores a `cache` that does not match this source.
 * @param {Buffer} bytes The build keeps them to ASCII, and Latin-1 is the quickest way to decode that.
 * @param {Uint8Array | undefined} cache
 * @param {string} file What the bundle takes for its own path.
 * @returns {{ main: () => Promise<void>, script: vm.Script }}
 */
exports.runBundle = function runBundle(bytes, cache, file) {
  const script = new vm.Script(bytes.toString('latin1'), { filename: file, cachedData: cache });
  const bundle = { exports: { main: async () => {} } };
  script.runInThisContext()(bundle, require, file, path.dirname(file));
  return { main: bundle.exports.main, script };
};
