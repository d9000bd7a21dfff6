import { variable, type Host } from '../host.ts';
import { ancestors, isSameRealPath, pathsOf } from '../paths.ts';
import { findProgram } from '../processes/programs.ts';
import { commandToType, pathAsShellWord, type IsShowable } from './shell-words.ts';

export interface Invocation {
  readonly executable: string;
  /** The entry script's path, with symlinks unresolved. Absent in the single-executable build. */
  readonly script?: string;
}

const BINS = ['narraleaf', 'narraleaf-doctor'];
const MAX_SHIM_BYTES = 8192;
/** Matches the folders that npm and npx add to PATH for one run only, which the user's shell will not have. */
const NPM_PATH_ENTRY = /node_modules[\\/]\.bin[\\/]?$|node-gyp-bin[\\/]?$/;

export function currentInvocation(): Invocation {
  // `node:sea` may be missing when Claude Desktop runs this program as an extension, inside Electron.
  const sea = process.getBuiltinModule('node:sea') as { isSea: () => boolean } | undefined;
  const isSingleExecutable = sea?.isSea() ?? false;
  return { executable: process.execPath, script: isSingleExecutable ? undefined : process.argv[1] };
}

export function commandToStartSelf(current: Host, { executable, script }: Invocation, isShowable: IsShowable): string {
  const host = withShellEnvironment(current);
  const paths = pathsOf(host);
  const self = script ?? executable;
  const ownName = paths.basename(self).replace(/\.exe$/i, '');
  const names = script === undefined || BINS.includes(ownName) ? [ownName, ...BINS] : BINS;
  const onPath = names.find((name) => /^[\w.-]+$/.test(name) && launches(host, findProgram(host, name), self));
  if (onPath) return commandToType(host, onPath);
  if (script === undefined)
    return pathAsShellWord(host, executable, 'program', isShowable) ?? paths.basename(executable);
  if (isLocalInstall(host, script)) return `${commandToType(host, 'npx')} narraleaf-doctor`;

  const node = findProgram(host, 'node') ? 'node' : pathAsShellWord(host, executable, 'program', isShowable);
  const file = pathAsShellWord(host, script, 'script', isShowable);
  return file === undefined ? 'narraleaf' : `${node ?? 'node'} ${file}`;
}

/** Returns `host` with the working folder and PATH of the user's shell, undoing the changes that `npm start` makes. */
export function withShellEnvironment(host: Host): Host {
  if (!variable(host, 'npm_execpath')) return host;
  const { delimiter } = pathsOf(host);
  const path = (variable(host, 'PATH') ?? '').split(delimiter).filter((folder) => !NPM_PATH_ENTRY.test(folder));
  return { ...host, cwd: variable(host, 'INIT_CWD') ?? host.cwd, env: { ...host.env, PATH: path.join(delimiter) } };
}

/**
 * Whether typing `npx narraleaf-doctor` here would start this script. The shorter `npx narraleaf` is not considered,
 * because it could download an unrelated package called `narraleaf`.
 */
function isLocalInstall(host: Host, script: string): boolean {
  const bin = host.platform === 'win32' ? 'narraleaf-doctor.cmd' : 'narraleaf-doctor';
  const launchers = ancestors(host, host.cwd).map((folder) => pathsOf(host).join(folder, 'node_modules', '.bin', bin));
  const nearest = launchers.find((launcher) => host.files.info(launcher));
  return launches(host, nearest, script) && findProgram(host, 'npx') !== undefined;
}

function launches(host: Host, launcher: string | undefined, self: string): boolean {
  if (launcher === undefined) return false;
  const { files } = host;
  if (isSameRealPath(host, launcher, self)) return true;
  if ((files.info(launcher)?.size ?? Infinity) > MAX_SHIM_BYTES) return false;
  const shim = files.read(launcher);
  const way = pathsOf(host).relative(pathsOf(host).dirname(launcher), self);
  return shim.kind === 'file' && withSlashes(shim.bytes.toString()).includes(`/${withSlashes(way)}"`);
}

function withSlashes(text: string): string {
  return text.replaceAll('\\', '/');
}
