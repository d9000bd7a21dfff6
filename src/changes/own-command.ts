import { readConfig } from '../config-file/read.ts';
import { sameJson } from '../config-file/values.ts';
import type { Edit, ClientCommand } from '../model/edit.ts';
import { isObject, type Json, type KeyPath } from '../model/json.ts';
import type { Syntax } from '../model/syntax.ts';
import type { Host } from '../platform/host.ts';
import { findProgram, runProgram } from '../platform/processes/programs.ts';
import { assertWritable, readWhenFree } from './disk.ts';
import type { DraftFile } from './draft.ts';
import { ChangeError } from './problem.ts';
import { digestOf, entriesOf } from './journal/record.ts';
import type { Recorder } from './journal/recorder.ts';
import { replay, type Step } from './step.ts';
import { isSameContent } from './values.ts';
import { writeSteps } from './write-steps.ts';

/** The timeout for a command such as `claude mcp remove`. Claude Code may first wait ten seconds for a file lock. */
const TIMEOUT_MS = 20_000;

interface ServerEntry {
  readonly path: KeyPath;
  readonly value: Json;
}

export function ownCommandOf(edit: Edit): ClientCommand | undefined {
  return edit.kind === 'remove' ? edit.command : undefined;
}

/**
 * Removes server entries from a config file by running the agent app's own command, such as `claude mcp remove`. Any
 * entries that are left are then removed by editing the file. Returns the path of the file's backup.
 */
export async function removeByCommand(
  host: Host,
  file: DraftFile,
  steps: readonly Step[],
  recorder: Recorder,
): Promise<string | undefined> {
  const current = await readWhenFree(file.realFile);
  const expected = replay(current, steps);
  const runnable = expected.steps.flatMap(({ edit }) => {
    const command = ownCommandOf(edit);
    const program = command && host.files.info(command.folder)?.kind === 'folder' && findProgram(host, command.program);
    return command && program ? [{ ...command, program }] : [];
  });
  const first = expected.steps[0]?.edit;
  if (runnable.length === 0 || first?.kind !== 'remove') return writeSteps(file, steps, recorder);

  assertWritable(file.realFile);
  const recorded = await recorder.recordWrite(file, current, { bytes: undefined, steps: expected.steps });
  for (const { program, args, folder } of runnable) {
    const run = await runProgram(host, program, args, { cwd: folder, timeoutMs: TIMEOUT_MS });
    if (run.outcome === 'timed-out') break;
  }

  const written = await readWhenFree(file.realFile);
  if (isSameContent(written, current)) {
    await recorded.withdraw();
    return writeSteps(file, steps, recorder);
  }
  const servers = (bytes: Buffer | undefined): Map<string, ServerEntry> =>
    new Map(serversIn(bytes, first.target.syntax, first.path.at(-2)).map((each) => [JSON.stringify(each.path), each]));
  const [before, after] = [servers(current), servers(written)];
  // Find servers that the app's remove command deleted by mistake, so that we can restore them. `claude mcp remove`,
  // for example, may delete a server of the same name from the wrong project.
  const lost = [...servers(expected.bytes)].flatMap(([place, entry]) =>
    entry.path.at(-1) === first.path.at(-1) && !after.has(place) ? [entry] : [],
  );
  // Check whether another program added or changed a server meanwhile. If so, we record no hash of the new file, which
  // stops `undo` from restoring the whole backup over that change.
  const isOnlyOurChange = [...after].every(([place, { value }]) => sameJson(before.get(place)?.value, value));
  await recorded.amend({
    after: isOnlyOurChange ? digestOf(written) : undefined,
    entries: [...entriesOf(expected.steps), ...lost.map(({ path, value }) => ({ path: [...path], before: value }))],
  });
  const putBack = lost.map(({ path, value }): Step => ({ edit: { kind: 'set', target: first.target, path, value } }));
  await writeSteps(file, [...steps, ...putBack], recorder);
  return recorded.backup;
}

function serversIn(bytes: Buffer | undefined, syntax: Syntax, listKey: string | undefined): ServerEntry[] {
  const config = bytes && readConfig(bytes, syntax);
  if (!config?.ok) throw new ChangeError('not-verified');
  const visit = (value: Json, path: KeyPath): ServerEntry[] => {
    if (path.length > 1 && path.at(-2) === listKey) return [{ path, value }];
    return isObject(value) ? Object.entries(value).flatMap(([key, item]) => visit(item, [...path, key])) : [];
  };
  return visit(config.value, []);
}
