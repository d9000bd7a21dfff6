// Runs `npm test` under other major versions of Node.js, which it installs from conda-forge.
// `npm run test:node` tests versions 22 and 24. `npm run test:node -- 24` tests only version 24.
import path from 'node:path';
import { execa } from 'execa';
import { root } from './root.js';
import { NODE_VERSIONS, nodeTool } from './tools.js';

const majors = process.argv.length > 2 ? process.argv.slice(2) : ['22', '24'];
if (!majors.every((major) => Object.hasOwn(NODE_VERSIONS, major))) {
  console.error(`Choose from Node.js ${Object.keys(NODE_VERSIONS).join(', ')}.`);
  process.exit(2);
}

for (const major of majors) {
  const bin = path.dirname(await nodeTool(/** @type {keyof typeof NODE_VERSIONS} */ (Number(major))));
  console.error(`Testing on Node.js ${major}`);
  const env = { PATH: `${bin}${path.delimiter}${process.env.PATH}` };
  const { failed } = await execa(path.join(bin, 'npm'), ['test'], { cwd: root, env, stdio: 'inherit', reject: false });
  if (failed) process.exitCode = 1;
}
