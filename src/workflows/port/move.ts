import { plannedChanges, changesIfUnwritable, type Change } from '../../changes/apply.ts';
import { isEmptyDraft } from '../../changes/draft.ts';
import { changeMessages } from '../../messages/changes/changes.ts';
import { movePortMessages } from '../../messages/commands/move-port.ts';
import { EXIT } from '../../model/exit.ts';
import { USABLE_PORTS } from '../../platform/ports/free-port.ts';
import type { NextStep } from '../../report/change/json.ts';
import { appliedText, changesResult, retryStep, unconsentedResult } from '../../report/change/text.ts';
import { describeChange } from '../../report/change/view.ts';
import type { Result } from '../../report/view.ts';
import { isAgreed, showPlan, writeDraft } from '../changing/commit.ts';
import { skippedText } from '../changing/consent.ts';
import { quitStep } from '../changing/quit-client.ts';
import type { Context } from '../context.ts';
import { guideStudioToPort } from './move-studio.ts';
import { planMove, type MoveOptions, type Move } from './plan-move.ts';

/** Runs `port --set`, which changes the port in Studio and in every agent app's config. One `undo` reverts it all. */
export async function movePort(context: Context, options: MoveOptions): Promise<Result> {
  const move = await planMove(context, options);
  const result = await carryOut(context, move, options);
  return { ...result, json: { ...result.json, port: move.to, previousPort: move.from } };
}

async function carryOut(context: Context, move: Move, options: MoveOptions): Promise<Result> {
  const { terminal, language, cli } = context;
  const { yes, dryRun, waitSeconds } = options;
  const text = movePortMessages[language];
  const { from, to, draft, byAuthor } = move;
  const again = `port --set ${to}`;
  const leftOut = leftOutStep(context, move, cli(again));
  if (isEmptyDraft(draft) && !byAuthor) {
    const outcome = leftOut ? 'needs-author' : 'unchanged';
    return changesResult(context, { outcome, changes: [], next: leftOut, lines: [text.alreadyThere(to)] });
  }

  terminal.print(context.style.bold(from === to ? text.alreadyThere(to) : text.heading(from, to)));
  if (byAuthor) terminal.print(text.authorMoves[move.running === 'yes' ? 'yes' : 'unknown']);
  const planned = showPlan(context, draft);
  for (const line of leftBehindLines(context, move)) terminal.print(`${context.style.mark('warn')} ${line}`);
  const retry = retryStep(context, again);
  const refused = from === to ? undefined : changesIfUnwritable(draft);
  if (refused) {
    const changes = refused.map((change) => describeChange(context, change));
    return changesResult(context, { outcome: 'failed', changes, next: retry, lines: [appliedText(context, changes)] });
  }

  const byHand: NextStep = { who: 'author', step: text.thenRun(text.enterPort(to)), command: cli(`${again} --yes`) };
  const needsAuthor = (next: NextStep): Result =>
    changesResult(context, { outcome: 'needs-author', changes: planned, next });
  if (byAuthor && !dryRun && !terminal.interactive && waitSeconds === undefined) return needsAuthor(byHand);
  const consent = yes || isEmptyDraft(draft) ? 'given' : 'ask';
  if (!(await isAgreed(context, changeMessages[language].confirm, { consent, dryRun }))) {
    const wait = waitSeconds === undefined ? '' : ` --wait ${waitSeconds}`;
    return unconsentedResult(context, planned, {
      dryRun,
      asked: terminal.interactive,
      command: cli(`${again} --yes${wait}`),
    });
  }
  const quit = await quitStep(context, planned, options);
  if (quit) return needsAuthor({ ...quit, command: cli(again) });
  if (byAuthor && !(await guideStudioToPort(context, to, { waitSeconds }))) return needsAuthor(byHand);

  const before = from === to ? commonestPort(plannedChanges(draft)) : from;
  const portMove = before === undefined ? undefined : { from: before, to };
  const { outcome, changes } = await writeDraft(context, draft, { command: 'port', portMove });
  if (outcome === 'failed') return changesResult(context, { outcome, changes, next: retry });
  const moved = changesResult(context, { outcome: 'changed', changes, next: leftOut, lines: [text.done(to)] });
  return leftOut ? { ...moved, exit: EXIT.failed } : moved;
}

/**
 * Returns the port that most agent apps' configs had before these changes. If the user already changed the port in
 * Studio, those configs are the only record of the old port.
 */
function commonestPort(changes: readonly Change[]): number | undefined {
  const ports = changes
    .map(({ step }) => Number(/:\/\/[^/"]+:(\d{4,5})\b/.exec(JSON.stringify(step.before ?? null))?.[1]))
    .filter((port) => port >= USABLE_PORTS.start && port <= USABLE_PORTS.end);
  const count = (port: number): number => ports.filter((each) => each === port).length;
  return ports.toSorted((a, b) => count(b) - count(a))[0];
}

function leftOutStep(context: Context, move: Move, again: string): NextStep | undefined {
  const reasons = new Set([
    ...move.skipped.map((consent) => skippedText(context, consent)),
    ...leftBehindLines(context, move),
  ]);
  const command = move.leftBehind.length > 0 ? context.cli('doctor --fix') : again;
  return reasons.size > 0 ? { who: 'author', step: [...reasons].join('\n'), command } : undefined;
}

function leftBehindLines({ language, mask }: Context, { leftBehind, from }: Move): string[] {
  return leftBehind.map((file) => movePortMessages[language].leftBehind(mask(file), from));
}
