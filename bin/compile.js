const path = require('node:path');
const vm = require('node:vm');

/**
 * The commands that have a V8 code cache. All other commands use the `doctor` cache. There are several caches because
 * one large cache would load more slowly.
 */
exports.CACHES = /** @type {const} */ (['setup', 'relay', 'doctor']);

/** @param {string | undefined} command */
exports.cacheFor = (command) => exports.CACHES.find((name) => name === command) ?? 'doctor';

/**
 * Compiles and runs the bundle. V8 silently ignores a `cache` that does not match this source.
 * @param {Buffer} bytes The bundle's source. It is pure ASCII, so it is decoded as Latin-1, which is quickest.
 * @param {Uint8Array | undefined} cache
 * @param {string} file The path that the bundle sees as `__filename`.
 * @returns {{ main: () => Promise<void>, script: vm.Script }}
 */
exports.runBundle = function runBundle(bytes, cache, file) {
  const script = new vm.Script(bytes.toString('latin1'), { filename: file, cachedData: cache });
  const bundle = { exports: { main: async () => {} } };
  script.runInThisContext()(bundle, require, file, path.dirname(file));
  return { main: bundle.exports.main, script };
};
