import fs from 'node:fs';
import path from 'node:path';
import { root } from '../root.js';
import { nodeTool } from '../tools.js';
import { windowsNode } from '../wine.js';

/**
 * @typedef {object} Runtime
 * @property {string} platform
 * @property {string} node The Node.js that becomes the executable.
 * @property {string} blobMaker A Node.js that runs here. A blob suits any system, but only the version that made it.
 * @property {string} nodeLicence
 *
 * @typedef {Runtime & ReturnType<typeof releaseFiles>} Target
 */

/**
 * @param {string} platform
 * @param {string} arch
 */
export function releaseFiles(platform, arch) {
  const name = `narraleaf-${{ win32: 'win', darwin: 'macos' }[platform] ?? platform}-${arch}`;
  const base = path.join(root, 'release', name);
  return {
    name,
    executable: platform === 'win32' ? `${base}.exe` : base,
    archive: `${base}.zip`,
    checksum: `${base}.zip.sha256`,
  };
}

/** @returns {Target} */
export function thisSystem() {
  const { platform, arch, execPath, config } = process;
  // A Node.js linked to shared libraries, as from Debian, Homebrew or conda-forge, would not start on other machines.
  if (Object.entries(config.variables).some(([key, on]) => key.startsWith('node_shared') && String(on) === 'true')) {
    throw new Error(`${execPath} needs shared libraries. Run this with a Node.js from https://nodejs.org instead.`);
  }

  const places = ['LICENSE', '../LICENSE', '../share/doc/nodejs/LICENSE', '../share/doc/node/LICENSE'];
  const nodeLicence = places.map((place) => path.join(path.dirname(execPath), place)).find(isNodeLicence);
  if (!nodeLicence) throw new Error(`Node's LICENSE is not beside ${execPath}. Use a Node.js from https://nodejs.org.`);
  return { platform, node: execPath, blobMaker: execPath, nodeLicence, ...releaseFiles(platform, arch) };
}

/** @returns {Promise<Target>} */
export async function windowsFromLinux() {
  const node = await windowsNode(22);
  const files = releaseFiles('win32', 'x64');
  return { platform: 'win32', node, blobMaker: await nodeTool(22), nodeLicence: condaLicence(node), ...files };
}

/** @param {string} file */
function isNodeLicence(file) {
  return fs.existsSync(file) && fs.readFileSync(file, 'utf8').startsWith('Node.js is licensed');
}

/**
 * Finds the licence file of a Node.js installed by conda. A record in `conda-meta` names the folder that holds it.
 * @param {string} nodeExe
 */
function condaLicence(nodeExe) {
  const records = path.join(path.dirname(nodeExe), 'conda-meta');
  const record = fs.readdirSync(records).find((name) => name.startsWith('nodejs-')) ?? '';
  const unpacked = JSON.parse(fs.readFileSync(path.join(records, record), 'utf8')).extracted_package_dir;
  return path.join(unpacked, 'info', 'licenses', 'LICENSE');
}
