import type { Client } from '../../clients/client.ts';
import type { ConnectionTest } from '../../clients/connection-test.ts';
import { createReader } from '../../clients/reading/reader.ts';
import { definitionsIn } from '../../clients/resolving/definitions.ts';
import type { Source } from '../../clients/source.ts';
import type { Host } from '../../platform/host.ts';
import { pathsOf } from '../../platform/paths.ts';
import type { Scratch } from '../../platform/processes/scratch.ts';
import { throwAwayEnvironment } from './environment.ts';

/**
 * The files of an empty git repository, written to the folder that an agent app is test-run in. Apps take trust and
 * settings from the nearest enclosing repository. Without these files, that repository could be the user's real home
 * folder, which on Windows contains the temporary folder.
 */
const EMPTY_REPOSITORY = { '.git/HEAD': 'ref: refs/heads/main\n', '.git/objects/.keep': '', '.git/refs/.keep': '' };

export interface TrialSpace {
  readonly host: Host;
  readonly scratch: Scratch;
}

export function throwAwayHost(space: TrialSpace, test: ConnectionTest, refusingProxy: string): Host {
  const { host, scratch } = space;
  const [home, cwd, temp] = [scratch.folder('home'), scratch.folder('work'), scratch.folder('temp')];
  const env = { ...throwAwayEnvironment(host, home, temp, refusingProxy), ...test.env(home, refusingProxy) };
  writeFiles(space, cwd, { ...EMPTY_REPOSITORY, ...test.files });
  return { ...host, home, cwd, env };
}

export function writeFiles(
  { host, scratch }: TrialSpace,
  folder: string,
  files: Readonly<Record<string, string>> = {},
): void {
  for (const [name, text] of Object.entries(files)) scratch.write(pathsOf(host).join(folder, name), text);
}

/**
 * Whether system-wide settings make it unsafe to test-run an agent app. Such settings apply even with a temporary home
 * folder, and may start other servers or set a proxy. A test that sends a prompt would also use their hooks and model,
 * so that kind of test is unsafe whenever a system-wide settings file exists.
 */
export function hasUnsafeSystemSettings(client: Client, test: ConnectionTest, inside: Host): boolean {
  const reader = createReader(inside);
  const sources = client.sources(reader);
  const isPresent = ({ target }: Pick<Source, 'target'>): boolean =>
    target.scope === 'system' && inside.files.info(target.file) !== undefined;
  const seen = Object.entries(client.environment(reader, inside.cwd));
  return (
    ('toolPrefix' in test && [...sources, ...(client.sideFiles?.(reader) ?? [])].some(isPresent)) ||
    sources.some((source) => definitionsIn(reader, source).length > 0) ||
    seen.some(([name, value]) => /_proxy$/i.test(name) && value !== inside.env[name])
  );
}
