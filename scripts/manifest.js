// Writes oclif.manifest.json from the built commands. With --check, fails if the committed one differs.
import { Plugin } from '@oclif/core';
import { writeOrCheck } from './generated.js';
import { root } from './root.js';

// The same steps as `oclif manifest`, which would also look for updates and write to the home folder.
const plugin = new Plugin({ root, ignoreManifest: true, errorOnManifestCreate: true, respectNoCacheDefault: true });
await plugin.load();
writeOrCheck('oclif.manifest.json', `${JSON.stringify(plugin.manifest, null, 2)}\n`, 'manifest');
