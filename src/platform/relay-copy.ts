import { fileURLToPath } from 'node:url';
import pjson from '../../package.json' with { type: 'json' };
import { jsonOf, valueAt } from '../model/json.ts';
import { readText } from './files.ts';
import type { Host } from './host.ts';
import { isSamePath, ownDataDir, pathsOf } from './paths.ts';
import { findProgram } from './processes/programs.ts';
import { atPrompt, currentInvocation } from './terminal/invocation.ts';

/** Folders on PATH that last for one shell or one project. */
const PASSING_FOLDER = /[\\/](?:fnm_multishells|node_modules)[\\/]/;

/** The copy of this program that a relay entry starts. A download folder, an npx cache or a checkout would not last. */
export interface RelayCopy {
  /** The single executable that is running, or else the bundle. */
  readonly source: string;
  readonly file: string;
  /** The Node.js that runs a copy of the bundle. */
  readonly node?: string;
}

/** How a copy compares with the note beside it, and with this program. `unknown`: the file is not a copy of ours. */
export type CopyState = 'missing' | 'damaged' | 'older' | 'same' | 'newer' | 'unknown';

export function relayFolder(host: Host): string {
  return pathsOf(host).join(ownDataDir(host), 'relay');
}

export function relayCopy(host: Host): RelayCopy {
  const { executable, script } = currentInvocation();
  const [ofExecutable, ofBundle] = copyFiles(host);
  if (script === undefined) return { source: executable, file: ofExecutable };
  return { source: fileURLToPath(import.meta.url), file: ofBundle, node: lastingNode(host, executable) };
}

/** Where the single executable and the npm package each keep their copy. */
export function copyFiles(host: Host): [executable: string, bundle: string] {
  const inFolder = (name: string): string => pathsOf(host).join(relayFolder(host), name);
  return [inFolder(host.platform === 'win32' ? 'narraleaf.exe' : 'narraleaf'), inFolder('narraleaf.cjs')];
}

/** An empty file that says that an entry for the relay was printed or copied, and so may be anywhere. */
export function handOverMark(host: Host): string {
  return pathsOf(host).join(relayFolder(host), 'narraleaf.handed-over');
}

/** The note that tells a copy's version and size, so that it can be judged without being run or read. */
export function noteFor(file: string, size: number): { file: string; bytes: Buffer } {
  return { file: noteFile(file), bytes: Buffer.from(`${JSON.stringify({ version: pjson.version, size })}\n`) };
}

export function copyState(host: Host, file: string): CopyState {
  const info = host.files.info(file);
  if (info?.kind !== 'file') return 'missing';
  const note = jsonOf(readText(host.files, noteFile(file)) ?? '');
  const version = valueAt(note, ['version']);
  if (typeof version !== 'string') return copyFiles(host).includes(file) ? 'damaged' : 'unknown';
  if (valueAt(note, ['size']) !== info.size) return 'damaged';
  if (version === pjson.version) return 'same';
  return version.localeCompare(pjson.version, 'en', { numeric: true }) < 0 ? 'older' : 'newer';
}

function noteFile(file: string): string {
  return `${file}.json`;
}

/** A package manager's link on PATH outlives an update of Node.js, and the versioned folder behind it does not. */
function lastingNode(host: Host, running: string): string {
  const onPath = findProgram(atPrompt(host), 'node');
  const isSame = onPath !== undefined && isSamePath(host, host.files.realPath(onPath), running);
  return isSame && !PASSING_FOLDER.test(onPath) ? onPath : running;
}
