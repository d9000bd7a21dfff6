// The single executable's entry script. The bundle and its V8 code caches (see scripts/build/code-cache.js) are
// embedded as assets. Node's own `useCodeCache` would cache only top-level code, not the functions that a command
// calls, and would print a warning on a machine that rejects the cache.
const sea = require('node:sea');
const { cacheFor, runBundle } = require('../../bin/compile.js');

/** @param {string} name */
const asset = (name) => Buffer.from(/** @type {ArrayBuffer} */ (sea.getRawAsset(name)));

const command = process.argv[2];
const cache = asset(`${cacheFor(command)}.cache`);
const { main } = runBundle(asset('bundle'), cache.length > 0 ? cache : undefined, process.execPath);
void main();
