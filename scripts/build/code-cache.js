import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { cacheFile, loadBundle } from '../../bin/bundle.js';
import { makeHealthyHome } from '../healthy-home.js';

const REHEARSE = fileURLToPath(new URL('rehearse.js', import.meta.url));

/**
 * V8 compiles a function when it is first called, and a code cache holds only what has been compiled. So the common
 * commands are rehearsed in a throw-away home: the cache then has what they call, and none of the on-demand libraries.
 */
export async function writeCodeCache() {
  try {
    await rehearse();
  } catch (error) {
    // A machine that lets nothing listen can still build. It only starts a little later.
    console.error(`The code cache was made without a rehearsal. ${String(error)}`);
  }
  if (!fs.existsSync(cacheFile)) fs.writeFileSync(cacheFile, loadBundle().script.createCachedData());
}

async function rehearse() {
  const { cwd, env, write, remove } = await makeHealthyHome();
  /** @param {string[]} args */
  const run = (...args) => spawnSync(process.execPath, [REHEARSE, ...args], { cwd, env, timeout: 30_000 });
  try {
    run('doctor');
    write('.claude.json', {});
    run('setup', 'claude-code');
  } finally {
    await remove();
  }
}
