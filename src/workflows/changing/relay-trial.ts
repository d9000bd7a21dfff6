import { basename, dirname, join } from 'node:path';
import { isLocked } from '../../changes/disk.ts';
import { recordTrial } from '../../changes/failed-trial.ts';
import { ChangeError } from '../../changes/problem.ts';
import { withTemporaryRelay } from '../../changes/relay-folder.ts';
import { relayCopyMessages } from '../../messages/changes/relay-copy.ts';
import { setupMessages } from '../../messages/commands/setup.ts';
import { isList, jsonLines, valueAt } from '../../model/json.ts';
import { RELAY_COMMAND } from '../../model/relay-options.ts';
import { diskFiles } from '../../platform/files.ts';
import { retryWhileHeld } from '../../platform/held-files.ts';
import type { Host } from '../../platform/host.ts';
import { runProgram } from '../../platform/processes/programs.ts';
import { copyState, relayCopy, relayFolder, type CopyProblem } from '../../platform/relay-copy.ts';
import { isSystemError } from '../../platform/system-error.ts';
import { initializeParams } from '../../studio/endpoint/probe.ts';
import type { Context } from '../context.ts';
import { bridgeEnvironment } from '../deep/environment.ts';
import { relayCopyEdits } from './relay-copy.ts';

/** The timeout for test-starting the relay. It is long because a virus scanner first reads the whole executable. */
const TRIAL_TIMEOUT_MS = 30_000;

/**
 * Test-starts our relay, once in a run, and returns the problem if it cannot run on this computer. The test leaves no
 * file behind and does not contact Studio. A dry run assumes that a relay which is not installed yet will run.
 */
export function relayCopyProblem(
  context: Context,
  { dryRun }: { readonly dryRun: boolean },
): Promise<CopyProblem | undefined> {
  // Test the relay against the files on disk, because `context.host.files` may include edits not yet written.
  return (context.run.relayTrial ??= context.terminal.busy(relayCopyMessages[context.language].trying, () =>
    testStartRelay({ ...context.host, files: diskFiles }, dryRun),
  ));
}

export function copyProblemText({ host, language, mask }: Context, problem: CopyProblem): string {
  return relayCopyMessages[language].problems[problem](mask(relayFolder(host)));
}

async function testStartRelay(host: Host, dryRun: boolean): Promise<CopyProblem | undefined> {
  const { file, node } = relayCopy(host);
  const state = copyState(host, file);
  if (state === 'same' || state === 'newer') {
    const problem = await askForToolsWhenUnlocked(host, file, node);
    // If the installed relay fails to start, it may be damaged, so go on to test a fresh copy. Stop here if the
    // installed relay is newer than this CLI, since we never replace a newer one.
    if (!problem || state === 'newer') return problem;
  }
  if (dryRun) return undefined;
  const files = relayCopyEdits(host)?.flatMap((edit) =>
    edit.kind === 'copy' ? { name: basename(edit.target.file), bytes: edit.bytes } : [],
  );
  if (!files) return 'not-written';
  try {
    return await withTemporaryRelay(host, files, (folder) =>
      askForToolsWhenUnlocked(host, join(folder, basename(file)), node),
    );
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return 'not-written';
  }
}

async function askForToolsWhenUnlocked(
  host: Host,
  file: string,
  node: string | undefined,
): Promise<CopyProblem | undefined> {
  try {
    return await retryWhileHeld(() => askForTools(host, file, node), isLocked);
  } catch (error) {
    if (isLocked(error)) return 'held';
    throw error;
  }
}

/** Test-starts the relay and asks for its tools. We give it no Studio settings, so that it cannot reach Studio. */
async function askForTools(host: Host, file: string, node: string | undefined): Promise<CopyProblem | undefined> {
  const args = [...(node ? [file] : []), RELAY_COMMAND, `--user-data-dir=${dirname(file)}`];
  const requests = [
    { id: 1, method: 'initialize', params: initializeParams() },
    { id: 2, method: 'tools/list' },
  ];
  const run = await runProgram(host, node ?? file, args, {
    env: bridgeEnvironment(host),
    input: requests.map((request) => `${JSON.stringify({ jsonrpc: '2.0', ...request })}\n`).join(''),
    timeoutMs: TRIAL_TIMEOUT_MS,
  });
  // Detect that another program has locked the relay's file. If the relay is an executable, spawning it fails with
  // EBUSY. If it is a script, Node.js itself starts, and then prints EBUSY on stderr.
  const isHeld =
    run.outcome === 'not-started' ? run.code === 'EBUSY' : run.stdout.length === 0 && run.stderr.includes('EBUSY');
  if (isHeld) throw new ChangeError('locked');
  if (run.outcome === 'not-started') return 'blocked';
  const hasListed = jsonLines(run.stdout.toString()).some((reply) => isList(valueAt(reply, ['result', 'tools'])));
  return hasListed ? undefined : 'no-answer';
}

/**
 * Test-starts our relay before it is written into an app's config. If the relay does not run, prints a warning and
 * returns true, so that the caller can use HTTP or Studio's stdio bridge instead.
 */
export async function relayFailsHere(context: Context, options: { readonly dryRun: boolean }): Promise<boolean> {
  const problem = await relayCopyProblem(context, options);
  if (!options.dryRun) recordTrial(context.host, { failed: problem !== undefined });
  if (!problem) return false;
  const { terminal, style, language } = context;
  terminal.tell(
    `${style.mark('warn')} ${copyProblemText(context, problem)}\n  ${setupMessages[language].withoutRelay}`,
  );
  return true;
}
