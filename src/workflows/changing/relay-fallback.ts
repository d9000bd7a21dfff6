import { recordTrial } from '../../changes/failed-trial.ts';
import { setupMessages } from '../../messages/commands/setup.ts';
import type { Context } from '../context.ts';
import { copyProblemText, relayCopyProblem } from './relay-trial.ts';

/**
 * Test-starts the relay before it is chosen as the default connection. If it does not run, prints why and what is at
 * risk without it, and gives true so that the caller can choose another connection.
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
