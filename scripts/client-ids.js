import fs from 'node:fs';
import path from 'node:path';
import { root } from './root.js';

/**
 * Apps that `doctor --client` accepts, but in which the user adds Studio by hand. `setup` refuses a list of several
 * apps that includes one of these.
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
