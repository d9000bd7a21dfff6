import { recordTrial } from '../../changes/failed-trial.ts';
import { setupMessages } from '../../messages/commands/setup.ts';
import type { Context } from '../context.ts';
import { copyProblemText, relayCopyProblem } from './relay-trial.ts';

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
