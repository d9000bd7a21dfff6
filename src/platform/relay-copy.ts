import { fileURLToPath } from 'node:url';
import pjson from '../../package.json' with { type: 'json' };
import { jsonOf, valueAt } from '../model/json.ts';
import { readText } from './files.ts';
import type { Host } from './host.ts';
import { lastingNode } from './lasting-node.ts';
import { ownDataDir, pathsOf } from './paths.ts';
import { currentInvocation } from './terminal/invocation.ts';

/**
 * The file names of the relay (our stdio MCP proxy to Studio) when it is installed from the npm package. An agent app
 * runs `launcher`, which loads `bundle` with the V8 code cache `cache`.
 */
export const RELAY_FILE_NAMES = {
  launcher: 'narraleaf.cjs',
  bundle: 'narraleaf-bundle.cjs',
  cache: 'narraleaf.cache',
} as const;

/**
 * Describes the permanent copy of this program that agent apps start as an MCP server to reach Studio. A copy is needed
 * because the original may be in a download folder or npx cache that gets deleted.
 */
export interface RelayCopy {
  readonly source: string;
  readonly file: string;
  /** The path of the Node.js that runs `file`. Absent when `file` is a standalone executable. */
  readonly node?: string;
}

/**
 * The state of the copy of this program that is installed for agent apps to run. `older`, `same` and `newer` compare
 * its version with the running program's. `unknown` means that the file is not one that we installed.
 */
export type CopyState = 'missing' | 'damaged' | 'older' | 'same' | 'newer' | 'unknown';

/**
 * Why a test run of the installed relay failed. `held` means that another program locked its files, and `blocked` that
 * the operating system refused to start it.
 */
export type CopyProblem = 'not-written' | 'held' | 'blocked' | 'no-answer';

/** The relay's file sizes at installation, saved to detect damage later. Version 0.2.0 saved no `bundleSize`. */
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

export function copyFiles(host: Host): [executable: string, launcher: string] {
  const inFolder = (name: string): string => pathsOf(host).join(relayFolder(host), name);
  return [inFolder(host.platform === 'win32' ? 'narraleaf.exe' : 'narraleaf'), inFolder(RELAY_FILE_NAMES.launcher)];
}

export function isRunFromBundle(host: Host): boolean {
  const { script } = currentInvocation();
  if (script === undefined || pathsOf(host).basename(script) !== RELAY_FILE_NAMES.launcher) return false;
  return host.files.info(beside(host, script, '../manifest.json')) !== undefined;
}

/**
 * Returns the path of a marker file that `setup` creates when it gives the user a relay server entry to paste. The
 * marker means that a config file unknown to us may start our relay.
 */
export function printedEntryMarker(host: Host): string {
  return pathsOf(host).join(relayFolder(host), 'narraleaf.handed-over');
}

export function versionFileFor(file: string, sizes: CopySizes): { file: string; bytes: Buffer } {
  return { file: noteFile(file), bytes: Buffer.from(`${JSON.stringify({ version: pjson.version, ...sizes })}\n`) };
}

/**
 * Checks this program's installed copy at `file`: whether its files still have the sizes recorded at installation, and
 * how its version compares with the running program's. The V8 code cache is optional, so it is not checked.
 */
export function copyState(host: Host, file: string): CopyState {
  const info = host.files.info(file);
  if (info?.kind !== 'file') return 'missing';
  const note = jsonOf(readText(host.files, noteFile(file)) ?? '');
  const version = valueAt(note, ['version']);
  if (typeof version !== 'string') return copyFiles(host).includes(file) ? 'damaged' : 'unknown';
  if (valueAt(note, ['size']) !== info.size) return 'damaged';
  const bundleSize = valueAt(note, ['bundleSize']);
  if (bundleSize !== undefined && bundleSize !== host.files.info(beside(host, file, RELAY_FILE_NAMES.bundle))?.size)
    return 'damaged';
  if (version === pjson.version) return 'same';
  return version.localeCompare(pjson.version, 'en', { numeric: true }) < 0 ? 'older' : 'newer';
}

export function beside(host: Host, file: string, name: string): string {
  return pathsOf(host).resolve(file, '..', name);
}

function noteFile(file: string): string {
  return `${file}.json`;
}
