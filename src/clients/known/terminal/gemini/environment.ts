import type { Env } from '../../../../platform/host.ts';
import { ancestors, pathsOf } from '../../../../platform/paths.ts';
import type { Reader } from '../../../reading/reader.ts';
import { strongestAt } from '../../../settings/layers.ts';
import { geminiHome, settingsOf } from './settings.ts';

/**
 * Matches `NAME=value` or `NAME: value` in a `.env` file. Gemini CLI's dotenv library accepts both and skips other
 * lines, unlike Node.js's own parser.
 */
const ASSIGNMENT = /^[^\S\n]*(?:export[^\S\n]+)?([\w.-]+)(?:[^\S\n]*=|:[^\S\n])(.*)/gm;
const QUOTED = /^(["'`])(.*?)\1\s*(?:#|$)/;

/** Returns Gemini CLI's environment: our own, plus any new variables from the first `.env` file that it finds. */
export function environment(reader: Reader, folder?: string): Env {
  const { host } = reader;
  const paths = pathsOf(host);
  const home = geminiHome(host);
  const skipsLocal = Boolean(strongestAt(settingsOf(reader, folder), 'advanced.ignoreLocalEnv')?.value);
  const file = [...(folder === undefined ? [] : ancestors(host, folder)), home]
    .flatMap((each) => [
      paths.join(each, '.gemini', '.env'),
      ...(skipsLocal && each !== home ? [] : [paths.join(each, '.env')]),
    ])
    .find((each) => host.files.info(each));
  const assignments = [...((file && reader.text(file)) ?? '').replaceAll('\r', '\n').matchAll(ASSIGNMENT)];
  const added = assignments.map(
    ([, name = '', rest = '']) => [name, QUOTED.exec(rest.trim())?.[2] ?? rest.split('#')[0]?.trim()] as const,
  );
  return { ...Object.fromEntries(added), ...host.env };
}
