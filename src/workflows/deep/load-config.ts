import { stripVTControlCharacters } from 'node:util';
import type { TrialAnswer } from '../../checks/deep/answer.ts';
import type { ClientState } from '../../clients/observe.ts';
import { createReader } from '../../clients/reading/reader.ts';
import { changeValues } from '../../config-file/edit.ts';
import { valueAt } from '../../model/json.ts';
import { throwAwayHost, type TrialSpace } from './throw-away-home.ts';

const LOAD_TIMEOUT_MS = 30_000;

/** Runs an agent app on a copy of the user's config, minus its MCP servers, to find a setting that the app rejects. */
export async function loadRealConfig(
  space: TrialSpace,
  { client, destinations, reader }: ClientState,
  program: string,
  refusingProxy: string,
): Promise<TrialAnswer | undefined> {
  const test = client.connectionTest;
  const { target, key } = destinations.user;
  const real = reader.host.files.read(target.file);
  const settings = reader.config(target);
  const hasOthers = Object.keys(settings).some((name) => name !== key[0] && name !== '$schema');
  if (!test?.loadTest || real.kind !== 'file' || !hasOthers) return undefined;

  const { args, refusedKey } = test.loadTest;
  const inside = throwAwayHost(space, test, refusingProxy);
  const copy = client.destinations(createReader(inside)).user.target.file;
  space.scratch.write(copy, changeValues(real.bytes, target.syntax, [{ path: key }]));
  const heard = await space.scratch.ask(program, {
    args,
    cwd: inside.cwd,
    env: inside.env,
    timeoutMs: LOAD_TIMEOUT_MS,
    answerIn: ({ stderr }) => refusedKey(stripVTControlCharacters(stderr)),
  });
  if (!('answer' in heard)) return undefined;

  // A value that contains `{` refers to a variable or a file. That may exist for the user but be missing in our
  // temporary home folder, so do not report that the app rejected such a setting.
  const value = valueAt(settings, heard.answer.split('.'));
  const refersOutside = typeof value === 'string' && value.includes('{');
  return value === undefined || refersOutside ? undefined : { kind: 'refusal', target, key: heard.answer };
}
