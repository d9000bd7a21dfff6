import { fileURLToPath } from 'node:url';
import pjson from '../../package.json' with { type: 'json' };
import { jsonOf, valueAt } from '../model/json.ts';
import { readText } from './files.ts';
import type { Host } from './host.ts';
import { lastingNode } from './lasting-node.ts';
import { ownDataDir, pathsOf } from './paths.ts';
import { currentInvocation } from './terminal/invocation.ts';

/** The files of the npm package's copy. An entry names the launcher, which runs the bundle with the V8 code cache. */
export const PACKAGE_COPY = {
  launcher: 'narraleaf.cjs',
  bundle: 'narraleaf-bundle.cjs',
  cache: 'narraleaf.cache',
} as const;

/** The copy of this program that a relay entry starts. A download folder, an npx cache or a checkout would not last. */
export interface RelayCopy {
  /** The single executable that is running, or else the bundle. */
  readonly source: string;
  /** The file that an entry names. */
  readonly file: string;
  /** The Node.js that runs the package's copy. */
  readonly node?: string;
}

/** How a copy compares with the note beside it, and with this program. `unknown`: the file is not a copy of ours. */
export type CopyState = 'missing' | 'damaged' | 'older' | 'same' | 'newer' | 'unknown';

/** Why the copy failed its trial: its files could not be written, another program kept them open, the system would not start it, or it gave no answer. */
export type CopyProblem = 'not-written' | 'held' | 'blocked' | 'no-answer';

/** The sizes that a copy's note records. The package's copy from version 0.2.0 is one file, and has no `bundleSize`. */
interface CopySizes {
  readonly size: number;
  readonly bundleSize?: number;
}

export function relayFolder(host: Host): string {
  return pathsOf(host).join(ownDataDir(host), 'relay');
}

export function relayCopy(host: Host): RelayCopy {
  const { executable, script } = currentInvocation();
  const [ofExecutable, ofPackage] = copyFiles(host);
  if (script === undefined) return { source: executable, file: ofExecutable };
  return { source: fileURLToPath(import.meta.url), file: ofPackage, node: lastingNode(host, executable) };
}

/** The file that an entry names, for the single executable's copy and for the npm package's. */
export function copyFiles(host: Host): [executable: string, launcher: string] {
  const inFolder = (name: string): string => pathsOf(host).join(relayFolder(host), name);
  return [inFolder(host.platform === 'win32' ? 'narraleaf.exe' : 'narraleaf'), inFolder(PACKAGE_COPY.launcher)];
}

/** Whether this process runs from an unpacked narraleaf.mcpb, which has its manifest above the script's folder. */
export function isRunFromBundle(host: Host): boolean {
  const { script } = currentInvocation();
  if (script === undefined || pathsOf(host).basename(script) !== PACKAGE_COPY.launcher) return false;
  return host.files.info(beside(host, script, '../manifest.json')) !== undefined;
}

/** An empty file that says that an entry for the relay was printed or copied, and so may be anywhere. */
export function handOverMark(host: Host): string {
  return pathsOf(host).join(relayFolder(host), 'narraleaf.handed-over');
}

/** The note that tells a copy's version and sizes, so that the copy can be judged without being run or read. */
export function noteFor(file: string, sizes: CopySizes): { file: string; bytes: Buffer } {
  return { file: noteFile(file), bytes: Buffer.from(`${JSON.stringify({ version: pjson.version, ...sizes })}\n`) };
}

/** The code cache is not judged, since the launcher runs without one that is missing or damaged. */
export function copyState(host: Host, file: string): CopyState {
  const info = host.files.info(file);
  if (info?.kind !== 'file') return 'missing';
  const note = jsonOf(readText(host.files, noteFile(file)) ?? '');
  const version = valueAt(note, ['version']);
  if (typeof version !== 'string') return copyFiles(host).includes(file) ? 'damaged' : 'unknown';
  if (valueAt(note, ['size']) !== info.size) return 'damaged';
  const bundleSize = valueAt(note, ['bundleSize']);
  if (bundleSize !== undefined && bundleSize !== host.files.info(beside(host, file, PACKAGE_COPY.bundle))?.size)
    return 'damaged';
  if (version === pjson.version) return 'same';
  return version.localeCompare(pjson.version, 'en', { numeric: true }) < 0 ? 'older' : 'newer';
}

/** The path of the file with this `name` in the folder of `file`. */
export function beside(host: Host, file: string, name: string): string {
  return pathsOf(host).resolve(file, '..', name);
}

function noteFile(file: string): string {
  return `${file}.json`;
}
