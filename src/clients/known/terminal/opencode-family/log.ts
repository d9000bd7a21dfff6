import { variable } from '../../../../platform/host.ts';
import { inHome, pathsOf } from '../../../../platform/paths.ts';
import type { AppLog } from '../../../logs/app-log.ts';
import type { FamilyNames } from './files.ts';

/** Matches a log line: `timestamp=TIME level=LEVEL run=ID message="TEXT"`, then `key=NAME` if about an MCP server. */
const LINE = /^timestamp=(\S+) level=\w+ (?:run=\S+ )?message="([^"]*)"(?: key=(?:"([^"]*)"|(\S+)))?(.*)$/;

/**
 * Describes the log of opencode or Kilo Code. On every OS it is in ~/.local/share by default. It does not record
 * successful connections.
 */
export function familyLog({ id }: FamilyNames): AppLog {
  return {
    knownBy: 'measured',
    files(host) {
      const data = variable(host, 'XDG_DATA_HOME') ?? inHome(host, '.local', 'share');
      return [pathsOf(host).join(data, id, 'log', 'opencode.log')];
    },
    message(line, name) {
      const [, time, message, quotedKey, key = quotedKey, rest] = LINE.exec(line) ?? [];
      const isOurs = key === name || message === 'creating instance';
      return time !== undefined && isOurs ? { time, text: `${message}${rest}` } : undefined;
    },
    wording: { starting: /^creating instance/, failed: /^server unavailable/ },
  };
}
