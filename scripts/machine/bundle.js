import path from 'node:path';
import { build } from 'esbuild';
import { root } from '../root.js';

/** Bundles `main.ts`, since Node.js 20 cannot import TypeScript. Returns the bundle's path. */
export async function bundleMachineCheck() {
  // The bundle goes inside the checkout, so that its imports resolve from node_modules.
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
