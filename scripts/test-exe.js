// Runs the end-to-end tests against the single executable built for this platform. To show that it needs nothing else,
// it is copied to an empty folder, and the tests run it with no Node.js on PATH.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { releaseFiles } from './exe/target.js';
import { root } from './root.js';

const { executable } = releaseFiles(process.platform, process.arch);
const folder = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'narraleaf-alone-')));
try {
  const alone = path.join(folder, path.basename(executable));
  fs.copyFileSync(executable, alone);
  const { exitCode } = await execa(
    'vitest',
    ['run', 'test/e2e/', 'test/relay/copy.test.ts', ...process.argv.slice(2)],
    {
      cwd: root,
      env: { NARRALEAF_TEST_EXE: alone },
      preferLocal: true,
      stdio: 'inherit',
      reject: false,
    },
  );
  process.exitCode = exitCode ?? 1;
} finally {
  fs.rmSync(folder, { recursive: true, force: true });
}
