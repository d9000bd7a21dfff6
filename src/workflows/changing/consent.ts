import { clientName } from '../../clients/index.ts';
import { consentMessages } from '../../messages/changes/consent.ts';
import type { Consent } from '../../model/edit.ts';
import type { Context } from '../context.ts';
import { plainChanges } from '../../messages/plain/changes.ts';
import { plainOrTechnical } from '../../report/plain/plain-or-technical.ts';

export interface ConsentOptions {
  readonly yes: boolean;
  readonly dryRun: boolean;
}

export const ALWAYS_ASK = { yes: false, dryRun: false };

/**
 * Asks the user for the extra permission that a fix needs, such as to edit a config file that a team shares. Each
 * question is asked once in a run. With `--yes` or without a terminal, the answer is no. A dry run assumes yes wherever
 * a real run would ask.
 */
export async function mayApply(
  context: Context,
  consent: Consent | undefined,
  options: ConsentOptions,
): Promise<boolean> {
  if (!consent) return true;
  const { answers } = context.run;
  const key = JSON.stringify(consent);
  const answer = answers.get(key) ?? (await decide(context, consent, options));
  answers.set(key, answer);
  return answer;
}

export function skippedText(context: Context, consent: Consent): string {
  return `${consentTexts(context, consent).skipped} ${consentMessages[context.language].needsTerminal}`;
}

async function decide(context: Context, consent: Consent, { yes, dryRun }: ConsentOptions): Promise<boolean> {
  const { terminal, style } = context;
  if (terminal.interactive && !yes) {
    const { question } = consentTexts(context, consent);
    return (
      dryRun ||
      terminal.confirm(plainOrTechnical(context, question, plainQuestion(context, consent) ?? question), false)
    );
  }
  if (!consent.optional) terminal.print(`${style.mark('skipped')} ${skippedText(context, consent)}`);
  return false;
}

function consentTexts({ language, mask }: Context, consent: Consent): { question: string; skipped: string } {
  const text = consentMessages[language];
  const shown = mask(consent);
  if (shown.kind === 'shared-file')
    return { question: text.sharedFile(shown.file), skipped: text.skippedFile(shown.file) };
  if (shown.kind === 'namesake')
    return { question: text.namesake(shown.file), skipped: text.skippedNamesake(shown.file) };
  const client = clientName(shown.client);
  if (shown.kind === 'pre-approve') return { question: text.preApprove(client), skipped: text.skippedApproval(client) };
  if (shown.kind === 'lift-rule') {
    const rule = shown.value === undefined ? `"${shown.key}"` : `"${shown.key}": "${shown.value}"`;
    return { question: text.liftRule(client, shown.file, rule), skipped: text.skippedRule(shown.file, rule) };
  }
  return { question: text.inlineToken(client, shown.source), skipped: text.skippedToken(client, shown.source) };
}

function plainQuestion({ language }: Context, consent: Consent): string | undefined {
  const { sharedFile, liftRule, inlineToken } = plainChanges[language];
  if (consent.kind === 'shared-file') return sharedFile;
  if (consent.kind === 'pre-approve' || consent.kind === 'namesake') return undefined;
  return (consent.kind === 'lift-rule' ? liftRule : inlineToken)(clientName(consent.client));
}
