import { inAppData, inHome } from '../../platform/paths.ts';
import type { AppLog } from '../logs/app-log.ts';
import { newestIn } from '../logs/find-files.ts';
import { afterPrefix, jsonMessage } from '../logs/messages.ts';

/** How to read Cherry Studio's log, which has only failed connections. NarraLeaf Studio logs the successful ones. */
export const cherryStudioLog: AppLog = {
  knownBy: 'read',
  files(host) {
    const folders = [
      inAppData(host, 'CherryStudio', 'logs'),
      ...(host.platform === 'darwin' ? [inHome(host, 'Library', 'Logs', 'CherryStudio')] : []),
    ];
    // Cherry Studio starts new logs daily. Read `app-error.*.log` as well as the full log: it has only warnings and
    // errors, so its last lines cover more time.
    return folders.flatMap((folder) => [
      ...newestIn(host, folder, /^app-error\.[\d-]+\.log(?:\.\d+)?$/, 2),
      ...newestIn(host, folder, /^app\.[\d-]+\.log(?:\.\d+)?$/),
    ]);
  },
  message(line, name) {
    const message = afterPrefix(jsonMessage(line, 'timestamp', 'message'), `Error activating server ${name}`);
    // Skip lines about a server whose name only starts with ours, such as `narraleaf-docs`.
    return message && /^(?:[: ]|$)/.test(message.text) ? message : undefined;
  },
  // `message` above returns only failure lines, so the `failed` pattern can match everything.
  wording: { failed: /^/ },
};
