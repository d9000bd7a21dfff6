import { recordTrial } from '../../changes/failed-trial.ts';
import { setupMessages } from '../../messages/commands/setup.ts';
import type { Context } from '../context.ts';
import { copyProblemText, relayCopyProblem } from './relay-trial.ts';

/**
 * Tries the relay's copy, before an entry that was chosen without `--transport` names it. If the copy does not run, this
 * says why and what is at risk without it, and the caller chooses the connection again with `relayFails`.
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
