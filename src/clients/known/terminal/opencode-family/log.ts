import { variable } from '../../../../platform/host.ts';
import { inHome, pathsOf } from '../../../../platform/paths.ts';
import type { AppLog } from '../../../logs/app-log.ts';
import type { FamilyNames } from './files.ts';

/** `timestamp=TIME level=LEVEL run=ID message="TEXT" key=NAME …`. Only a line about a server has the key. */
const LINE = /^timestamp=(\S+) level=\w+ (?:run=\S+ )?message="([^"]*)"(?: key=(?:"([^"]*)"|(\S+)))?(.*)$/;

/** The log of opencode or Kilo Code. It is under ~/.local/share on every system, and says nothing of a success. */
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
