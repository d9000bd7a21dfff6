// Runs the CLI, then adds what it compiled to the code cache.
import fs from 'node:fs';
import { cacheFile, loadBundle } from '../../bin/bundle.js';

const { main, script } = loadBundle();
process.on('exit', () => {
  fs.writeFileSync(`${cacheFile}.new`, script.createCachedData());
  fs.renameSync(`${cacheFile}.new`, cacheFile);
});
await main();
