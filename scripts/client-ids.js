import fs from 'node:fs';
import path from 'node:path';
import { root } from './root.js';

/**
 * Apps with no config file that `setup` can write: the user adds Studio to them by hand. `doctor --client` accepts
 * these ids, but `setup` refuses them in a list of several apps.
 */
const WITHOUT_FILE = ['cherry-studio', 'qoder-ide'];

/**
 * The id of every app whose config file `setup` can write.
 * @returns {string[]}
 */
export function clientIdsWithFile() {
  const { commands } = JSON.parse(fs.readFileSync(path.join(root, 'oclif.manifest.json'), 'utf8'));
  return commands.doctor.flags.client.options.filter((/** @type {string} */ id) => !WITHOUT_FILE.includes(id));
}
