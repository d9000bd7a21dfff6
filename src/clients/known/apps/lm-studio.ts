import { readText } from '../../../platform/files.ts';
import type { Host } from '../../../platform/host.ts';
import { inHome, pathsOf } from '../../../platform/paths.ts';
import { clientFiles, keptByRepairs } from '../../client-files.ts';
import { defineClient } from '../../define-client.ts';
import { lenientDialect } from '../../dialects/lenient.ts';
import type { AppLog } from '../../logs/app-log.ts';
import { newestIn } from '../../logs/find-files.ts';
import { pathFromVariable } from '../../places.ts';

const POINTER_FILE = '.lmstudio-home-pointer';

const files = clientFiles('lm-studio', { userDir });

/**
 * Matches an LM Studio log line about an MCP server: `[TIME][LEVEL][Plugin(mcp/NAME)] text`, or a line that names the
 * server as `[Client=plugin:installed:mcp/NAME]`.
 */
const LOG_LINE =
  /^\[([\d-]+ [\d:]+)\]\[[A-Z]+\] ?(?:\[Plugin\(|\[LMSAuthenticator\]\[Client=plugin:installed:)mcp\/([^)\]]+)\)?\] ?(.*)$/;

const log: AppLog = {
  knownBy: 'reported',
  files: (host) =>
    newestIn(host, pathsOf(host).join(userDir(host), 'server-logs'), /^\d{4}-\d\d$/).flatMap((month) =>
      newestIn(host, month, /^[\d.-]+\.log$/, 2),
    ),
  message(line, name) {
    const [, time, server, text = ''] = LOG_LINE.exec(line) ?? [];
    return time !== undefined && server === name ? { time, text } : undefined;
  },
  // LM Studio logs all of a server's stderr as ERROR, so these patterns go by a line's text and not by its log level.
  wording: {
    connected: /^\[Endpoint=setToolsProvider\] Registering tools provider/,
    failed: /^stderr: (?:Error in LM Studio MCP bridge process|\[MCPBridge\/\w+\] Bridge process failed)/,
  },
};

export const lmStudio = defineClient({
  id: 'lm-studio',
  name: 'LM Studio',
  knownFrom: { read: 'documents' },
  files,
  unconfirmed: ['files'],
  publicNames: { pathNames: ['.lmstudio', '.cache', 'lm-studio', POINTER_FILE], variables: ['LMSTUDIO_HOME'] },
  logName: /^lm[- ]?studio/i,
  log,
  noCallCauses: ['tool-switches', 'model'],
  // LM Studio switches a server on and off in each chat, not in the config file.
  dialect: { ...lenientDialect(), switchedOff: undefined },
  // LM Studio ignores the documented `~/.lmstudio/mcp.json` if it keeps its data in another folder.
  unreadFiles: ({ host }) => [keptByRepairs(files.source('user', inHome(host, '.lmstudio', 'mcp.json')))],
  toolUse: {
    callLimit: { defaults: 60_000, setting: { key: 'timeout', unitMs: 1 }, knownBy: 'reported' },
  },
});

/** Finds LM Studio's data folder by the same steps as LM Studio's own SDK. */
function userDir(host: Host): string {
  const pointed = readText(host.files, inHome(host, POINTER_FILE))?.trim() ?? '';
  const older = inHome(host, '.cache', 'lm-studio');
  const usual = host.files.info(older) ? older : inHome(host, '.lmstudio');
  return pathFromVariable(host, 'LMSTUDIO_HOME') ?? (pathsOf(host).isAbsolute(pointed) ? pointed : usual);
}
