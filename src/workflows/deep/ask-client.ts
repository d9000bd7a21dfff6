import { stripVTControlCharacters } from 'node:util';
import { programOf } from '../../clients/installed.ts';
import type { TrialAnswer } from '../../checks/deep/answer.ts';
import type { SkipReason, Trial } from '../../checks/deep/trial.ts';
import { createReader } from '../../clients/reading/reader.ts';
import { changeValues, setValue } from '../../config-file/edit.ts';
import type { JsonObject } from '../../model/json.ts';
import type { Host } from '../../platform/host.ts';
import { withRefusingProxy } from '../../platform/ports/refusing-proxy.ts';
import { loadRealConfig } from './load-config.ts';
import { toolsInRequest } from './model-request.ts';
import { hasUnsafeSystemSettings, throwAwayHost, writeFiles, type TrialSpace } from './throw-away-home.ts';

/** The timeout for test-running one agent app. Most apps need seconds, but Copilot CLI first unpacks itself. */
const TRIAL_TIMEOUT_MS = 60_000;

export async function askClient(space: TrialSpace, trial: Trial): Promise<TrialAnswer | SkipReason> {
  const { client } = trial.state;
  const test = client.connectionTest;
  if (!test || client.program === undefined) return 'cannot-be-asked';
  const program = programOf(space.host, client);
  if (program === undefined) return 'not-on-path';

  let request: TrialAnswer | undefined;
  const onBody = (body: string): void => {
    const names = toolsInRequest(body);
    if (names.length > 0) request ??= { kind: 'request', names, body };
  };
  const answerIn = ({ stdout, stderr }: { stdout: string; stderr: string }): TrialAnswer | undefined => {
    if (!('connects' in test)) return request;
    const connects = test.connects(stripVTControlCharacters(stdout), stripVTControlCharacters(stderr));
    return connects === undefined ? undefined : { kind: 'listing', connects };
  };

  return withRefusingProxy<TrialAnswer | SkipReason>(
    async (refusingProxy) => {
      const inside = throwAwayHost(space, test, refusingProxy);
      if (hasUnsafeSystemSettings(client, test, inside)) return 'managed';
      const refusal = trial.works ? await loadRealConfig(space, trial.state, program, refusingProxy) : undefined;
      if (refusal) return refusal;

      const file = writeTrialFiles(space, inside, trial, test.settings?.(inside, inside.cwd, refusingProxy));
      writeFiles(space, inside.home, test.homeFiles?.(refusingProxy));
      const { cwd, env } = inside;
      const { messages } = test;
      const args = [...test.args, ...(test.fileArgs?.(file) ?? [])];
      const heard = await space.scratch.ask(program, {
        args,
        messages,
        cwd,
        env,
        timeoutMs: TRIAL_TIMEOUT_MS,
        answerIn,
      });
      if ('answer' in heard) return heard.answer;
      return request ?? (heard.silence === 'timeout' ? 'timeout' : 'no-answer');
    },
    'toolPrefix' in test ? onBody : undefined,
  );
}

function writeTrialFiles(
  space: TrialSpace,
  inside: Host,
  { state, entry, rules }: Trial,
  settings?: JsonObject,
): string {
  const { target, key } = state.client.destinations(createReader(inside)).user;
  const changes = Object.entries({ ...rules.settings, ...settings }).map(([name, value]) => ({ path: [name], value }));
  const others = changes.length > 0 ? changeValues(undefined, target.syntax, changes) : undefined;
  space.scratch.write(target.file, setValue(others, target.syntax, [...key, rules.name], entry));
  writeFiles(space, inside.home, rules.files);
  return target.file;
}
