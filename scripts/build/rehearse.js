// Runs the CLI, then adds what it compiled to that command's code cache.
import fs from 'node:fs';
import v8 from 'node:v8';
import { cacheFileFor, loadBundle } from '../../bin/bundle.js';

const cacheFile = cacheFileFor(process.argv[2]);
const { main, script } = loadBundle();
// A cache marks the functions that V8's baseline compiler took up, and each later run then compiles those on their
// first call, which costs more than it saves. A cache must be saved under the flags that it will be read under.
v8.setFlagsFromString('--no-sparkplug');
process.on('exit', () => {
  v8.setFlagsFromString('--sparkplug');
  fs.writeFileSync(`${cacheFile}.new`, script.createCachedData());
  fs.renameSync(`${cacheFile}.new`, cacheFile);
});
await main();
