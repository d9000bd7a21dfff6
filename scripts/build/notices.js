import fs from 'node:fs';
import path from 'node:path';
import { root } from '../root.js';

export const NOTICES_FILE = path.join(root, 'dist', 'THIRD-PARTY-NOTICES.txt');

/**
 * Returns the text of THIRD-PARTY-NOTICES.txt: the licence of every package that has code in the bundle.
 * @param {string[]} inputs Paths from esbuild's metafile.
 */
export function noticesFor(inputs) {
  const folders = inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const notices = [...new Set(folders)].map((folder) => noticeOf(path.resolve(root, folder)));
  const heading = 'narraleaf-doctor includes the following third-party software.';
  return `${[heading, ...new Set(notices.sort())].join(`\n\n${'='.repeat(80)}\n`)}\n`;
}

/** @param {string} folder */
function noticeOf(folder) {
  /** @param {string} name */
  const read = (name) => fs.readFileSync(path.join(folder, name), 'utf8').replaceAll('\r\n', '\n').trim();
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const texts = fs
    .readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map(read);
  if (texts.length === 0) {
    if (!license) throw new Error(`${name} names no licence, so it cannot be bundled.`);
    texts.push(
      `The package has no licence file. It declares ${license}${author ? `, by ${author.name ?? author}` : ''}.`,
    );
  }
  return [`${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n');
}
