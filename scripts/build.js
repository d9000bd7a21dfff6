// Builds dist/: the bundle, its source map, the bundled packages' licences, and V8 code caches for this Node.js.
import fs from 'node:fs';
import path from 'node:path';
import { bundleFile } from '../bin/bundle.js';
import { makeBundle } from './build/bundle.js';
import { writeCodeCache } from './build/code-cache.js';
import { NOTICES_FILE, noticesFor } from './build/notices.js';

const { code, map, inputs } = await makeBundle();

// V8 matches a code cache to its source by length alone, so old caches must be deleted with the old bundle.
fs.rmSync(path.dirname(bundleFile), { recursive: true, force: true });
fs.mkdirSync(path.dirname(bundleFile));
fs.writeFileSync(bundleFile, code);
fs.writeFileSync(`${bundleFile}.map`, map);
fs.writeFileSync(NOTICES_FILE, noticesFor(inputs));
await writeCodeCache();
