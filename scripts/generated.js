import fs from 'node:fs';
import path from 'node:path';
import { root } from './root.js';

/**
 * Writes a generated file that is committed. With --check, fails the run instead if the committed one differs.
 * @param {string} name Its path in the checkout.
 * @param {string} text
 * @param {string} script The npm script that writes it.
 */
export function writeOrCheck(name, text, script) {
  const file = path.join(root, name);
  if (!process.argv.includes('--check')) {
    fs.writeFileSync(file, text);
  } else if (!fs.existsSync(file) || fs.readFileSync(file, 'utf8') !== text) {
    process.stderr.write(`${name} is out of date. Run \`npm run ${script}\` and commit the result.\n`);
    process.exitCode = 1;
  }
}
