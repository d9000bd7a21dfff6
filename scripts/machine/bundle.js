import path from 'node:path';
import { build } from 'esbuild';
import { root } from '../root.js';

/** Bundles `main.ts`, since Node.js 20 cannot import TypeScript, and gives the file. It lies in the checkout, to find node_modules. */
export async function bundleMachineCheck() {
  const outfile = path.join(root, '.cache', 'check-machine.mjs');
  await build({
    absWorkingDir: root,
    entryPoints: ['scripts/machine/main.ts'],
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    logLevel: 'error',
  });
  return outfile;
}
