import { ancestors, pathsOf } from '../platform/paths.ts';
import { findProgram } from '../platform/processes/programs.ts';
import type { Client } from './client.ts';
import type { Reader } from './reading/reader.ts';

const VERSION = /^\d+\.\d+\.\d+(?:-[a-z]+\.\d+)?$/;
/** Matches a program's name and version in its install path, as in Homebrew's `Cellar/NAME/1.2.3`. */
const VERSION_IN_PATH = /\/(?:(?:Caskroom|Cellar)\/|share\/)([\w@-]+)\/(?:versions\/)?(\d+\.\d+\.\d+)(?:[/_]|$)/;

type Versioned = Pick<Client, 'program' | 'versions'>;

export function installedVersion(reader: Reader, { program, versions }: Versioned): string | undefined {
  const { host } = reader;
  if (!versions || program === undefined) return undefined;
  const found = findProgram(host, program);
  if (found === undefined) return undefined;
  const paths = pathsOf(host);
  const real = host.files.realPath(found);
  // On Windows, npm installs a command as a script beside `node_modules`, not as a symlink that leads to the package.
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
