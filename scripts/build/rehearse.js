// A build step that warms V8's code cache: it runs one CLI command and saves the compiled code for later runs.
import fs from 'node:fs';
import v8 from 'node:v8';
import { cacheFileFor, loadBundle } from '../../bin/bundle.js';

const cacheFile = cacheFileFor(process.argv[2]);
const { main, script } = loadBundle();
// Turn off Sparkplug, V8's baseline JIT. The code cache would mark the functions that Sparkplug compiled, and every
// later run would JIT-compile them on first call, which costs more time than it saves.
v8.setFlagsFromString('--no-sparkplug');
process.on('exit', () => {
  // Turn Sparkplug back on before saving the code cache: V8 rejects a cache that was saved under different flags.
  v8.setFlagsFromString('--sparkplug');
  fs.writeFileSync(`${cacheFile}.new`, script.createCachedData());
  fs.renameSync(`${cacheFile}.new`, cacheFile);
});
await main();
