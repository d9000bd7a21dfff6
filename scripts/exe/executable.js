import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { build } from 'esbuild';
import { execa } from 'execa';
import { bundleFile, cacheFileFor } from '../../bin/bundle.js';
import { CACHES } from '../../bin/compile.js';
import { root } from '../root.js';
import { withOurIdentity } from './windows-identity.js';

const START = path.join(root, 'scripts', 'exe', 'start.cjs');
/** The marker in the Node.js binary that the postject tool switches on, to make Node.js run an embedded script. */
const FUSE = 'NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2';
/** The byte alignment for an embedded V8 code cache. V8 must copy an unaligned cache before reading it. */
const ALIGNMENT = 8;

/**
 * Builds the standalone executable by embedding the CLI's bundled JavaScript in a copy of Node.js.
 * @param {import('./target.js').Target} target
 */
export async function writeExecutable(target) {
  const work = fs.mkdtempSync(path.join(os.tmpdir(), 'narraleaf-exe-'));
  try {
    const copy = await embed(target, work, 0);
    // V8 loads an aligned code cache without copying it. A cache's offset depends on the executable format, so find the
    // offset of `doctor`'s cache and, if it is unaligned, rebuild with padding. The padding shifts all caches by the
    // same amount, so the other commands' caches may stay unaligned.
    const offset = fs.readFileSync(copy).indexOf(fs.readFileSync(cacheFileFor('doctor')));
    if (offset > 0 && offset % ALIGNMENT !== 0) await embed(target, work, ALIGNMENT - (offset % ALIGNMENT));

    fs.mkdirSync(path.dirname(target.executable), { recursive: true });
    fs.rmSync(target.executable, { force: true });
    fs.copyFileSync(copy, target.executable);
  } finally {
    fs.rmSync(work, { recursive: true, force: true });
  }
}

/**
 * @param {import('./target.js').Target} target
 * @param {string} folder
 * @param {number} padding The bytes by which to push the assets back.
 * @returns {Promise<string>} The executable, in `folder`.
 */
async function embed({ platform, node, blobMaker, executable }, folder, padding) {
  const blob = await makeBlob(blobMaker, folder, node === process.execPath, padding);
  const copy = path.join(folder, path.basename(executable));
  const bytes = fs.readFileSync(node);
  fs.writeFileSync(copy, platform === 'win32' ? withOurIdentity(bytes) : bytes, { mode: 0o755 });

  if (platform === 'darwin') await execa`codesign --remove-signature ${copy}`;
  const flags = ['--sentinel-fuse', FUSE, '--macho-segment-name', 'NODE_SEA'];
  await execa({ preferLocal: true, localDir: root })`postject ${copy} NODE_SEA_BLOB ${blob} ${flags}`;
  // Apple silicon runs nothing without at least this ad hoc signature, which names no developer.
  if (platform === 'darwin') await execa`codesign --sign - ${copy}`;
  return copy;
}

/**
 * @param {string} node
 * @param {string} folder
 * @param {boolean} isForThisNode
 * @param {number} padding
 */
async function makeBlob(node, folder, isForThisNode, padding) {
  // For another platform, embed empty code caches: its V8 might accept a cache built here and then crash.
  fs.writeFileSync(path.join(folder, 'empty'), '');
  const caches = CACHES.map((name) => [`${name}.cache`, isForThisNode ? cacheFileFor(name) : 'empty']);
  // Node.js embeds the path `main` in the executable. Keep it relative, so that no build machine's folder is shipped.
  const config = {
    main: 'start.cjs',
    output: 'narraleaf.blob',
    assets: { bundle: bundleFile, 'narraleaf.cjs.map': `${bundleFile}.map`, ...Object.fromEntries(caches) },
    disableExperimentalSEAWarning: true,
  };
  await build({ entryPoints: [START], bundle: true, platform: 'node', outfile: path.join(folder, config.main) });
  fs.appendFileSync(path.join(folder, config.main), '\n'.repeat(padding));
  fs.writeFileSync(path.join(folder, 'sea.json'), JSON.stringify(config));
  await execa(node, ['--experimental-sea-config', 'sea.json'], { cwd: folder });
  return path.join(folder, config.output);
}
