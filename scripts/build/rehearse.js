// Runs the CLI, then adds what it compiled to that command's code cache.
import fs from 'node:fs';
import v8 from 'node:v8';
import { cacheFileFor, loadBundle } from '../../bin/bundle.js';

const cacheFile = cacheFileFor(process.argv[2]);
const { main, script } = loadBundle();
// Turn off Sparkplug, V8's baseline JIT, for the rehearsal. The cache would mark the functions that it compiled, and
// every later run would compile them on first call, at a net loss. It is turned on again before saving, because V8
// rejects a cache that was saved under other flags.
v8.setFlagsFromString('--no-sparkplug');
process.on('exit', () => {
  v8.setFlagsFromString('--sparkplug');
  fs.writeFileSync(`${cacheFile}.new`, script.createCachedData());
  fs.renameSync(`${cacheFile}.new`, cacheFile);
});
await main();
