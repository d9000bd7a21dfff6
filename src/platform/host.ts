import { homedir, release, userInfo } from 'node:os';
import { basename } from 'node:path';
import { KnownSecrets } from '../model/secret.ts';
import { diskFiles, type Files } from './files.ts';
import { unlessSystemError } from './system-error.ts';

export type Platform = 'win32' | 'darwin' | 'linux';
export type Env = Readonly<Record<string, string | undefined>>;

/** The computer that we run on, as a value that tests can replace, so that Windows rules can be tested on Linux. */
export interface Host {
  readonly platform: Platform;
  readonly arch: string;
  readonly release: string;
  readonly home: string;
  readonly account: string;
  readonly cwd: string;
  readonly env: Env;
  readonly files: Files;
  readonly now: () => Date;
  readonly secrets: KnownSecrets;
}

export function currentHost(): Host {
  const home = unlessSystemError(homedir) ?? '';
  return {
    platform: process.platform === 'win32' || process.platform === 'darwin' ? process.platform : 'linux',
    arch: process.arch,
    release: release(),
    home,
    // `userInfo()` fails for an account with no passwd entry, and `cwd()` fails in a deleted folder.
    account: unlessSystemError(() => userInfo().username) ?? basename(home),
    cwd: unlessSystemError(() => process.cwd()) ?? home,
    env: { ...process.env },
    files: diskFiles,
    now: () => new Date(),
    secrets: new KnownSecrets(),
  };
}

/** Reads an environment variable, keeping an empty value. On Windows the name is case-insensitive. */
export function rawVariable(host: Pick<Host, 'platform' | 'env'>, name: string): string | undefined {
  if (Object.hasOwn(host.env, name)) return host.env[name];
  if (host.platform !== 'win32') return undefined;
  return Object.entries(host.env).find(([key]) => key.toUpperCase() === name.toUpperCase())?.[1];
}

/** Reads an environment variable. An empty value counts as unset. */
export function variable(host: Pick<Host, 'platform' | 'env'>, name: string): string | undefined {
  return rawVariable(host, name) || undefined;
}
