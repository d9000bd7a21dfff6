import type { ClientId } from '../model/client-id.ts';
import type { KeyPath } from '../model/json.ts';
import { JSONC, type Syntax } from '../model/syntax.ts';
import type { Host } from '../platform/host.ts';
import { inHome, pathsOf } from '../platform/paths.ts';
import type { Client } from './client.ts';
import { isProjectFolder, pathFromVariable, sourceMaker, type MakeSource } from './places.ts';
import type { Source, UnreadFile } from './source.ts';

/** Where a client keeps its MCP config: in one user-level file, and perhaps in one file in each project. */
interface FileLayout {
  /** The config files' syntax. Defaults to JSONC, which is lenient and so avoids false reports of damage. */
  readonly syntax?: Syntax;
  readonly key?: KeyPath;
  /** The client's own folder: a path relative to the home folder, or a function that finds the folder. */
  readonly userDir: string | ((host: Host) => string);
  readonly dirVariable?: string;
  readonly userFile?: string;
  readonly userOptions?: Partial<Source>;
  /** Other folders in which the client may read a lower-priority MCP config file. `setup` never writes there. */
  readonly weakerUserDirs?: (host: Host) => string[];
  readonly projectFile?: string;
  /** True if a damaged per-project config file stops the client. By default the client skips such a file. */
  readonly stopsOnDamagedProject?: boolean;
}

export interface ClientFiles extends Pick<Client, 'publicNames' | 'installPaths' | 'sources' | 'destinations'> {
  readonly source: MakeSource;
  readonly userDir: (host: Host) => string;
  readonly userPath: (host: Host, name: string) => string;
  readonly userSource: (host: Host, name?: string) => Source;
  readonly projectSource: (host: Host, folder: string, name?: string) => Source;
}

export function clientFiles(owner: ClientId, layout: FileLayout): ClientFiles {
  const {
    syntax = JSONC,
    key = ['mcpServers'],
    userDir: usualDir,
    dirVariable,
    userFile = 'mcp.json',
    projectFile,
  } = layout;
  const userDir = (host: Host): string =>
    (dirVariable && pathFromVariable(host, dirVariable)) ??
    (typeof usualDir === 'string' ? inHome(host, usualDir) : usualDir(host));
  const source = sourceMaker(owner, syntax, key);
  const userPath: ClientFiles['userPath'] = (host, name) => pathsOf(host).join(userDir(host), name);
  const userSource: ClientFiles['userSource'] = (host, name = userFile) =>
    source('user', userPath(host, name), layout.userOptions);
  const projectSource: ClientFiles['projectSource'] = (host, folder, name = projectFile ?? '') =>
    source('project', pathsOf(host).join(folder, name), { folder, optional: !layout.stopsOnDamagedProject });
  return {
    source,
    userDir,
    userPath,
    userSource,
    projectSource,
    publicNames: { projectFolders: projectFile?.split('/').slice(0, 1), variables: dirVariable ? [dirVariable] : [] },
    installPaths: (host) => [userDir(host)],
    sources: ({ host }, folder) => [
      ...(layout.weakerUserDirs?.(host) ?? [])
        .filter((dir) => dir !== userDir(host))
        .map((dir) => source('user', pathsOf(host).join(dir, userFile), { optional: true })),
      userSource(host),
      ...(projectFile && isProjectFolder(host, folder) ? [projectSource(host, folder)] : []),
    ],
    destinations: ({ host }) => ({
      user: userSource(host),
      ...(projectFile && { project: projectSource(host, host.cwd) }),
    }),
  };
}

/** Describes a config file that this client ignores but another app may read, so repairs leave its entry alone. */
export function keptByRepairs({ target }: Source): UnreadFile {
  return { target, keep: true };
}

/** Filters out other agent apps' config files. A client may read MCP servers from those, but never settings. */
export function withoutBorrowed(sources: readonly Source[]): Source[] {
  return sources.filter(({ borrowed }) => !borrowed);
}
