import type { Host } from '../../../../platform/host.ts';
import { inAppData, inHome, localDataDir, pathsOf } from '../../../../platform/paths.ts';
import { claudePackageDirs } from '../../../../platform/windows/claude-package.ts';
import type { AppLog } from '../../../logs/app-log.ts';

/** Matches a log line, `TIME [SERVER] [level] text`. Older versions of Claude Desktop put the level first. */
const LINE = /^(\S{20,30}) \[([^\]]{1,200})\] \[([^\]]{1,200})\] (.*)$/;

export const desktopLog: AppLog = {
  knownBy: 'reported',
  files: (host, { name }) => logFolders(host).map((folder) => pathsOf(host).join(folder, `mcp-server-${name}.log`)),
  message(line, name) {
    const [, time, first, second, text = ''] = LINE.exec(line) ?? [];
    return time !== undefined && [first, second].includes(name) ? { time, text } : undefined;
  },
  // Do not match "Server started and connected successfully": it is logged before the handshake, even if the server
  // then dies. Do not match "Couldn't start … for Cowork" either: it is about a second server process.
  wording: {
    starting: /^Initializing server/,
    connected: /^Message from server: (?:id=\S+ result|\{(?:"jsonrpc":"2\.0",|"id":\d+,)*"result")/,
    stopping: /^(?:Shutting down server|Server transport closed \(.{0,30}intentional)/,
    failed: /^(?:spawn .*ENOENT|Server transport closed unexpectedly|Server disconnected)/,
  },
};

function logFolders(host: Host): string[] {
  const { join } = pathsOf(host);
  if (host.platform === 'darwin') return [inHome(host, 'Library', 'Logs', 'Claude')];
  // In Claude Desktop 1.34493 for Windows, the logs moved from %APPDATA% to %LOCALAPPDATA%. If the app is installed as
  // an MSIX package, Windows may redirect either folder into the package's `LocalCache`.
  const redirected = claudePackageDirs(host).flatMap((dir) =>
    ['Local', 'Roaming'].map((name) => join(dir, 'LocalCache', name)),
  );
  const local = host.platform === 'win32' ? [localDataDir(host), ...redirected] : [];
  return [...local.map((dir) => join(dir, 'Claude', 'Logs')), inAppData(host, 'Claude', 'logs')];
}
