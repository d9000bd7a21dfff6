import type { ClientId } from '../model/client-id.ts';
import type { KeyPath } from '../model/json.ts';
import { JSONC, type Syntax } from '../model/syntax.ts';
import type { Host } from '../platform/host.ts';
import { inHome, pathsOf } from '../platform/paths.ts';
import type { Client } from './client.ts';
import { isProjectFolder, pathFromVariable, sourceMaker, type MakeSource } from './places.ts';
import type { Source, UnreadFile } from './source.ts';

/** Where a client keeps its servers: in one file of the user's, and perhaps in one file of each project. */
interface FileLayout {
  /** JSONC by default: where a client's tolerance is not documented, the lenient syntax raises no false alarm. */
  readonly syntax?: Syntax;
  /** The key of the list of servers, `mcpServers` by default. */
  readonly key?: KeyPath;
  /** The client's own folder: a path relative to the home folder, or a function that finds the folder. */
  readonly userDir: string | ((host: Host) => string);
  /** An environment variable that moves `userDir`. */
  readonly dirVariable?: string;
  /** The user's file, relative to `userDir`. `mcp.json` by default. */
  readonly userFile?: string;
  /** How the user's file differs from a plain `Source`. */
  readonly userOptions?: Partial<Source>;
  /** Other folders from which the client may also read a `userFile`. `setup` never writes there. */
  readonly weakerUserDirs?: (host: Host) => string[];
  /** A project's file, relative to the project's folder. */
  readonly projectFile?: string;
  /** A damaged project file stops the client. By default the client carries on without the file. */
  readonly stopsOnDamagedProject?: boolean;
}

/** The functions that follow from a `FileLayout`. A client that reads further files writes its own `sources`. */
interface ClientFiles extends Pick<Client, 'sources' | 'destinations'> {
  readonly source: MakeSource;
  readonly userDir: (host: Host) => string;
  readonly userPath: (host: Host, name: string) => string;
  /** The user's file or, given a `name`, another file in the user's folder. */
  readonly userSource: (host: Host, name?: string) => Source;
  /** A project's file or, given a `name`, another file in the project's folder. */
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

/** Marks an unread file as one that another installation may read, so that a repair leaves its entry in place. */
export function kept({ target }: Source): UnreadFile {
  return { target, keep: true };
}

/** Leaves out the files that a client borrows from other clients, of which it reads the servers and no settings. */
export function withoutBorrowed(sources: readonly Source[]): Source[] {
  return sources.filter(({ borrowed }) => !borrowed);
}
