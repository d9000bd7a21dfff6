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
 * An empty git repository for the temporary folder in which we test-run an agent app. It stops the app from taking
 * trust and settings from a repository further up, which on Windows could be the user's real home folder.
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
 * Whether system-wide settings, which apply even in a temporary home folder, make it unsafe to test-run an agent app.
 * They are unsafe if they define MCP servers or a proxy. If the test sends a prompt, any system-wide settings file is
 * unsafe, because it may set hooks or a model.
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
