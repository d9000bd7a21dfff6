import { appDataDir, inHome, pathsOf } from '../../platform/paths.ts';
import type { AppLog } from '../logs/app-log.ts';
import { newestIn } from '../logs/find-files.ts';
import { afterPrefix, jsonMessage } from '../logs/messages.ts';

/** Cherry Studio logs a success only at debug level, which is not saved, so only Studio's log can show one. */
export const cherryStudioLog: AppLog = {
  knownBy: 'read',
  files(host) {
    const folders = [
      pathsOf(host).join(appDataDir(host), 'CherryStudio', 'logs'),
      ...(host.platform === 'darwin' ? [inHome(host, 'Library', 'Logs', 'CherryStudio')] : []),
    ];
    // There is a file for each day. `app-error` repeats the warnings and errors of `app`, so its tail goes back further.
    return folders.flatMap((folder) => [
      ...newestIn(host, folder, /^app-error\.[\d-]+\.log(?:\.\d+)?$/, 2),
      ...newestIn(host, folder, /^app\.[\d-]+\.log(?:\.\d+)?$/),
    ]);
  },
  message(line, name) {
    const message = afterPrefix(jsonMessage(line, 'timestamp', 'message'), `Error activating server ${name}`);
    // The name is followed by the error or by nothing. Anything else is a longer name, such as `narraleaf-docs`.
    return message && /^(?:[: ]|$)/.test(message.text) ? message : undefined;
  },
  // `message` passes on failures only.
  wording: { failed: /^/ },
};
