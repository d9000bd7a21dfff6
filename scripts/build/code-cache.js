import fs from 'node:fs';
import { cacheFile, loadBundle } from '../../bin/bundle.js';

export function writeCodeCache() {
  fs.writeFileSync(cacheFile, loadBundle().script.createCachedData());
}
