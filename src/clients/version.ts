import { ancestors, pathsOf } from '../platform/paths.ts';
import { findProgram } from '../platform/processes/programs.ts';
import type { Reader } from './reading/reader.ts';

const VERSION = /^\d+\.\d+\.\d+(?:-[a-z]+\.\d+)?$/;
/** Homebrew puts the version in the path, and so does an installer that keeps one program for each version. */
const VERSION_IN_PATH = /\/(?:(?:Caskroom|Cellar)\/|share\/)([\w@-]+)\/(?:versions\/)?(\d+\.\d+\.\d+)(?:[/_]|$)/;

export interface Versions {
  readonly package: string;
  /** For each transport, the version before which the client is known not to connect. */
  readonly oldest?: { readonly http?: string; readonly stdio?: string };
}

interface Versioned {
  readonly program?: string;
  readonly versions?: Versions;
}

/** The version of the client's program on PATH, from the files around it. The program is not run. */
export function installedVersion(reader: Reader, { program, versions }: Versioned): string | undefined {
  const { host } = reader;
  if (!versions || program === undefined) return undefined;
  const found = findProgram(host, program);
  if (found === undefined) return undefined;
  const paths = pathsOf(host);
  const real = host.files.realPath(found);
  // On Windows, npm puts a script beside `node_modules` in place of a link into it.
  const beside = host.platform === 'win32' ? [paths.join(paths.dirname(found), 'node_modules', versions.package)] : [];
  const manifest = [...beside, ...ancestors(host, paths.dirname(real))]
    .map((folder) => reader.settings(paths.join(folder, 'package.json')))
    .find(({ name }) => name === versions.package);
  const [, owner, inPath] = VERSION_IN_PATH.exec(real) ?? [];
  const version = manifest?.version ?? (owner?.startsWith(program) ? inPath : undefined);
  return typeof version === 'string' && VERSION.test(version) ? version : undefined;
}

export function isTooOld(
  { client, version }: { client: Versioned; version?: string },
  transport: 'http' | 'stdio',
): boolean {
  const oldest = client.versions?.oldest?.[transport];
  return version !== undefined && oldest !== undefined && isBefore(version, oldest);
}

export function isBefore(version: string, other: string): boolean {
  return version.localeCompare(other, 'en', { numeric: true }) < 0;
}
