// The script that the single executable starts with. Node's own `useCodeCache` would hold only the top level, and would
// print a warning on a machine that it does not suit. So the bundle and its rehearsed caches are assets.
const sea = require('node:sea');
const { cacheFor, runBundle } = require('../../bin/compile.js');

/** @param {string} name */
const asset = (name) => Buffer.from(/** @type {ArrayBuffer} */ (sea.getRawAsset(name)));

const command = process.argv[2];
const cache = asset(`${cacheFor(command)}.cache`);
const { main } = runBundle(asset('bundle'), cache.length > 0 ? cache : undefined, process.execPath);
void main();
