// Writes oclif.manifest.json from the built commands. With --check, fails if the committed one differs.
import fs from 'node:fs';
import path from 'node:path';
import { Plugin } from '@oclif/core';
import { root } from './root.js';

const file = path.join(root, 'oclif.manifest.json');

// The same steps as `oclif manifest`, which would also look for updates and write to the home folder.
const plugin = new Plugin({ root, ignoreManifest: true, errorOnManifestCreate: true, respectNoCacheDefault: true });
await plugin.load();
const current = `${JSON.stringify(plugin.manifest, null, 2)}\n`;

if (!process.argv.includes('--check')) {
  fs.writeFileSync(file, current);
} else if (!fs.existsSync(file) || fs.readFileSync(file, 'utf8') !== current) {
  process.stderr.write('oclif.manifest.json is out of date. Run `npm run manifest` and commit the result.\n');
  process.exitCode = 1;
}
