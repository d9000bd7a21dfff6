import type { Host } from '../../platform/host.ts';
import { pathsOf } from '../../platform/paths.ts';
import type { AppLog } from './app-log.ts';
import { newestIn } from './find-files.ts';
import { afterPrefix } from './messages.ts';

/** How many recent editor launches to read logs from. One is too few: even `code --version` makes a log folder. */
const MAX_LAUNCHES = 3;
const MAX_WINDOWS = 6;
const LINE = /^(\d{4}-\d\d-\d\d[T ][\d:.]+(?:Z|[+-]\d\d:\d\d)?) \[[a-z]+\] +(.*)$/;

interface EditorLog extends Pick<AppLog, 'knownBy' | 'wording'> {
  readonly appDirs: (host: Host) => string[];
  readonly launchFile?: (server: string) => string;
  readonly windowFile: (server: string) => string;
  /** For a log that all MCP servers share, the text that starts each message about this server, such as `[NAME] `. */
  readonly tag?: (server: string) => string;
}

/** Describes the logs of VS Code or a fork, which have a folder `logs/LAUNCH_TIME/windowN` for each editor window. */
export function editorLog({ appDirs, launchFile, windowFile, tag, ...rest }: EditorLog): AppLog {
  return {
    ...rest,
    files(host, { name }) {
      const { join } = pathsOf(host);
      const launches = appDirs(host).flatMap((dir) => newestIn(host, join(dir, 'logs'), /^\d{8}T\d{6}$/, MAX_LAUNCHES));
      const windows = launches.flatMap((launch) => newestIn(host, launch, /^window\d+/, MAX_WINDOWS));
      const ofLaunches = launchFile ? launches.map((dir) => join(dir, launchFile(name))) : [];
      return [...ofLaunches, ...windows.map((dir) => join(dir, windowFile(name)))];
    },
    message(line, name) {
      const [, time, text = ''] = LINE.exec(line) ?? [];
      return time === undefined ? undefined : afterPrefix({ time, text }, tag?.(name) ?? '');
    },
  };
}
