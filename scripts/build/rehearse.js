// Runs the CLI, then adds what it compiled to that command's code cache.
import fs from 'node:fs';
import { cacheFileFor, loadBundle } from '../../bin/bundle.js';

const cacheFile = cacheFileFor(process.argv[2]);
const { main, script } = loadBundle();
process.on('exit', () => {
  fs.writeFileSync(`${cacheFile}.new`, script.createCachedData());
  fs.renameSync(`${cacheFile}.new`, cacheFile);
});
await main();
