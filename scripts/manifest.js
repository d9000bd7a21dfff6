// Generates oclif.manifest.json from the built CLI. With --check, fails if the committed file is out of date.
import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { writeOrCheck } from './generated.js';
import { root } from './root.js';
import { makeThrowAwayHome } from './throw-away-home.js';

const MANIFEST = 'oclif.manifest.json';
const OCLIF = path.join(root, 'node_modules', 'oclif', 'bin', 'run.js');

// Run oclif in a copy of the package, because `oclif manifest` first deletes the manifest in its working folder.
const { dir, env, write, remove } = makeThrowAwayHome('manifest');
try {
  for (const file of ['package.json', 'dist/narraleaf.cjs']) write(file, fs.readFileSync(path.join(root, file)));
  await execa(process.execPath, [OCLIF, 'manifest'], {
    cwd: dir,
    env: { ...env, OCLIF_SKIP_NEW_VERSION_CHECK: '1' },
    extendEnv: false,
  });
  writeOrCheck(MANIFEST, `${fs.readFileSync(path.join(dir, MANIFEST), 'utf8')}\n`, 'manifest');
} finally {
  await remove();
}
