// Loads and installs the extra agent clients that the tests in test/real-clients/more run.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from './root.js';
import { condaTool, nodeTool, npmTool } from './tools.js';

const FOLDER = path.join(root, 'test', 'real-clients', 'more', 'clients');

/**
 * @typedef {object} Install
 * @property {string} [npm] The package's name on npm,
 * @property {string} [conda] or on conda-forge.
 * @property {string} version
 * @property {string} command The name under which the tests start it.
 * @property {string} [file] What that starts, from the package's folder. By default, the package's command of that name.
 * @property {22 | 24} [node] The line of Node.js that runs it, when it needs a newer one.
 * @property {Record<string, string>} [apt] The Debian packages that it needs, each with a path that shows it is installed.
 * @property {(dir: string) => Promise<Record<string, string>>} [extras] Installs what else it takes, and names each path.
 */

/**
 * Loads the files in test/real-clients/more/clients. Each describes one agent app, and is named after the app's id.
 * @returns {Promise<{ id: string, install: Install, heavy?: boolean }[]>}
 */
export function loadMoreClients() {
  return Promise.all(
    fs.readdirSync(FOLDER).map(async (name) => {
      const { default: data } = await import(pathToFileURL(path.join(FOLDER, name)).href);
      return { id: path.parse(name).name, ...data };
    }),
  );
}

/**
 * Installs an agent client from npm or conda-forge. Returns the paths of its folder, its executable and its Node.js.
 * @param {Install} install
 */
export async function installClient({ npm, conda = '', version, command, file, node, apt = {}, extras }) {
  const missing = Object.entries(apt).flatMap(([name, sign]) => (fs.existsSync(sign) ? [] : [name]));
  if (missing.length > 0) throw new Error(`To run ${npm ?? conda}, first: apt-get install ${missing.join(' ')}`);
  const { dir, bin } = npm
    ? await npmTool(npm, version)
    : { dir: await condaTool(conda, version), bin: () => path.join('bin', command) };
  return {
    dir,
    program: path.resolve(dir, file ?? bin(command)),
    node: node ? await nodeTool(node) : process.execPath,
    ...(await extras?.(dir)),
  };
}
