import fs from 'node:fs';
import path from 'node:path';
import { root } from './root.js';

/** `doctor --client` also takes these apps, whose entries are added by hand. `setup` refuses them beside other apps. */
const WITHOUT_FILE = ['cherry-studio', 'qoder-ide'];

/**
 * The id of every app whose config file `setup` can write.
 * @returns {string[]}
 */
export function clientIdsWithFile() {
  const { commands } = JSON.parse(fs.readFileSync(path.join(root, 'oclif.manifest.json'), 'utf8'));
  return commands.doctor.flags.client.options.filter((/** @type {string} */ id) => !WITHOUT_FILE.includes(id));
}
