import { variable, type Host } from '../../../../platform/host.ts';
import { inHome, localDataDir, pathsOf } from '../../../../platform/paths.ts';
import type { AppLog } from '../../../logs/app-log.ts';
import { newestIn } from '../../../logs/find-files.ts';
import { jsonMessage } from '../../../logs/messages.ts';

/** If Claude Code has logs for more working folders than this, we search only the logs of the likely folders. */
const MAX_FOLDERS = 40;
const MAX_RECENT_FOLDERS = 3;

export const claudeCodeLog: AppLog = {
  knownBy: 'measured',
  files(host, { name, plugin, folders }) {
    const root = cacheDir(host);
    const all = host.files.list(root);
    const likely = new Set(folders.slice(0, MAX_FOLDERS).map(asFolderName));
    const serverDir = `mcp-logs-${asFolderName(plugin === undefined ? name : `plugin-${plugin}-${name}`)}`;
    return all
      .filter((each) => all.length <= MAX_FOLDERS || likely.has(each))
      .map((each) => pathsOf(host).join(root, each, serverDir))
      .map((dir) => ({ dir, modified: host.files.info(dir)?.modified.getTime() ?? 0 }))
      .sort((a, b) => b.modified - a.modified)
      .slice(0, MAX_RECENT_FOLDERS)
      .flatMap(({ dir }) => newestIn(host, dir, /^\d{4}-.*\.jsonl$/));
  },
  message: (line) => jsonMessage(line, 'timestamp', 'debug', 'error'),
  wording: {
    starting: /^Starting connection with timeout/,
    connected: /^Successfully connected \(transport:/,
    failed: /^(?:Connection failed[ :]|Server rejected the configured Authorization header)/,
  },
};

function cacheDir(host: Host): string {
  const { join } = pathsOf(host);
  if (host.platform === 'win32') return join(localDataDir(host), 'claude-cli-nodejs', 'Cache');
  if (host.platform === 'darwin') return inHome(host, 'Library', 'Caches', 'claude-cli-nodejs');
  return join(variable(host, 'XDG_CACHE_HOME') ?? inHome(host, '.cache'), 'claude-cli-nodejs');
}

function asFolderName(text: string): string {
  return text.replace(/[^a-zA-Z\d]/g, '-');
}
