import type { Host } from '../../../platform/host.ts';
import { appDataDir, inHome, localDataDir, pathsOf } from '../../../platform/paths.ts';
import type { AppLog } from '../../logs/app-log.ts';

/** Matches a log line, `TIME [SERVER] [level] text`. Older versions of Claude Desktop put the level first. */
const LINE = /^(\S{20,30}) \[([^\]]{1,200})\] \[([^\]]{1,200})\] (.*)$/;

/** Claude Desktop's log. `packageDirs` gives the private folders of its Windows package. */
export function desktopLog(packageDirs: (host: Host) => string[]): AppLog {
  function folders(host: Host): string[] {
    const { join } = pathsOf(host);
    if (host.platform === 'darwin') return [inHome(host, 'Library', 'Logs', 'Claude')];
    // On Windows the logs moved to %LOCALAPPDATA% in version 1.34493. The package may redirect either place.
    const redirected = packageDirs(host).flatMap((dir) =>
      ['Local', 'Roaming'].map((name) => join(dir, 'LocalCache', name)),
    );
    const local = host.platform === 'win32' ? [localDataDir(host), ...redirected] : [];
    return [...local.map((dir) => join(dir, 'Claude', 'Logs')), join(appDataDir(host), 'Claude', 'logs')];
  }
  return {
    knownBy: 'reported',
    files: (host, { name }) => folders(host).map((folder) => pathsOf(host).join(folder, `mcp-server-${name}.log`)),
    message(line, name) {
      const [, time, first, second, text = ''] = LINE.exec(line) ?? [];
      return time !== undefined && [first, second].includes(name) ? { time, text } : undefined;
    },
    // Two messages are left out because they mislead. "Server started and connected successfully" comes before the
    // handshake, also for a server that then dies. "Couldn't start … for Cowork" is about a second copy of the server.
    wording: {
      starting: /^Initializing server/,
      connected: /^Message from server: (?:id=\S+ result|\{(?:"jsonrpc":"2\.0",|"id":\d+,)*"result")/,
      stopping: /^(?:Shutting down server|Server transport closed \(.{0,30}intentional)/,
      failed: /^(?:spawn .*ENOENT|Server transport closed unexpectedly|Server disconnected)/,
    },
  };
}
