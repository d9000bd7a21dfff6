// A stand-in for NarraLeaf Studio's executable, written from Studio's public source and manual.
import os from 'node:os';
import path from 'node:path';
import { runApp } from './app.js';
import { runBridge } from './bridge.js';

const args = process.argv.slice(2);
const options = JSON.parse(process.env.STAND_IN_OPTIONS ?? '{}');
const userDataDir = userDataDirIn(args);
const profileDir = path.resolve(userDataDir ?? path.join(appDataDir(), 'NarraLeaf Studio'));

if (args.includes('--mcp-stdio')) runBridge({ ...options, profileDir, mayLaunch: userDataDir === undefined });
else await runApp({ ...options, profileDir });

/** Returns the value of the first `--user-data-dir` argument, or undefined if that value is missing or empty. */
function userDataDirIn(words) {
  const at = words.findIndex((word) => word === '--user-data-dir' || word.startsWith('--user-data-dir='));
  if (at === -1) return undefined;
  const inline = words[at].slice('--user-data-dir='.length);
  const next = words[at].includes('=') || words[at + 1]?.startsWith('--') ? '' : words[at + 1];
  return inline || next || undefined;
}

function appDataDir() {
  if (process.platform === 'win32') return process.env.APPDATA;
  if (process.platform === 'darwin') return path.join(os.homedir(), 'Library', 'Application Support');
  return process.env.XDG_CONFIG_HOME || path.join(os.homedir(), '.config');
}
