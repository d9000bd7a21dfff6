import { draftHost, emptyDraft, type Draft } from '../../changes/draft.ts';
import { isSameContent } from '../../changes/values.ts';
import { createReader } from '../../clients/reading/reader.ts';
import { planMessages } from '../../messages/changes/plan.ts';
import { withYamlSharing } from '../../messages/changes/sharing.ts';
import { doctorMessages } from '../../messages/commands/doctor.ts';
import type { ClientId } from '../../model/client-id.ts';
import { isFileEdit, type Consent, type Edit, type FileEdit } from '../../model/edit.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import { relayCopy } from '../../platform/relay-copy.ts';
import { memoize } from '../../platform/remembering.ts';
import { sharedFileConsent } from '../../repairs/fixes.ts';
import { namesakeConsents } from '../../repairs/namesake.ts';
import type { Context } from '../context.ts';
import { mayApply, skippedText, type ConsentOptions } from './consent.ts';
import { draftEdits } from './draft-edits.ts';
import { warningIfRunning } from './quit-client.ts';
import { needsRelayCopy, relayCopyEdits } from './relay-copy.ts';
import { copyProblemText, relayCopyProblem } from './relay-trial.ts';

/** Planning more edits than this takes long enough to look like a hang, so a progress message is printed. */
const MANY_EDITS = 200;

/** Collects file edits in memory, leaving out those that the user did not permit or that cannot be made. */
export interface Planner {
  readonly draft: () => Draft;
  /** Returns a context in which reading a file shows the planned edits, as if they were already written. */
  readonly outcome: () => Context;
  readonly skipped: () => string[];
  /** How many times edits were skipped. A repeated reason counts each time, whereas `skipped()` lists it once. */
  readonly skipCount: () => number;
  readonly reset: (earlier: Draft) => void;
  /** Adds edits to the plan, and returns whether the plan changed. `link` holds Studio's port and token. */
  readonly add: (edits: readonly Edit[], link: StudioLink, consent?: Consent) => Promise<boolean>;
}

export function createPlanner(context: Context, options: ConsentOptions): Planner {
  const { terminal, style } = context;
  const text = doctorMessages[context.language];
  const skipped: string[] = [];
  const whyNotQuitOnce = memoize((id: ClientId) => warningIfRunning(context, id, options));
  /** The file edits that install our relay. They are built once, as they may read an executable of over 100 MB. */
  let relayCopies: FileEdit[] | undefined;
  let draft = emptyDraft(context.host);

  function skip(reason: string): false {
    if (!skipped.includes(reason)) terminal.print(`${style.mark('skipped')} ${reason}`);
    skipped.push(reason);
    return false;
  }

  async function add(edits: readonly Edit[], link: StudioLink, consent?: Consent): Promise<boolean> {
    if (edits.length > MANY_EDITS) terminal.tell(planMessages[context.language].many(edits.length));
    const needsCopy = needsRelayCopy(context.host, edits);
    const copies = needsCopy ? (relayCopies ??= relayCopyEdits(context.host)) : [];
    if (!copies) return skip(text.notEditable(context.mask(relayCopy(context.host).file)));
    const drafted = draftEdits(draft, [...copies, ...edits], link);
    if (!drafted.ok)
      return skip(withYamlSharing(context.language, text.notEditable(context.mask(drafted.file)), drafted.sharing));
    if (hasSameBytes(draft, drafted.draft)) return false;
    // If this fix needs the user's consent, ask separately about each project config, which a team may share.
    const consents = consent ? [consent, ...edits.flatMap((edit) => sharedFileConsent(edit) ?? [])] : [];
    for (const each of [...namesakeConsents(createReader(draftHost(draft)), edits, link), ...consents]) {
      if (await mayApply(context, each, options)) continue;
      if (!each.optional) skipped.push(skippedText(context, each));
      return false;
    }
    const copyProblem = needsCopy && (await relayCopyProblem(context, options));
    if (copyProblem) return skip(copyProblemText(context, copyProblem));
    for (const { owner } of edits.flatMap((edit) => (isFileEdit(edit) ? [] : edit.target))) {
      const reason = owner === 'studio' ? undefined : await whyNotQuitOnce(owner);
      if (reason !== undefined) return skip(reason);
    }
    ({ draft } = drafted);
    return true;
  }

  return {
    draft: () => draft,
    outcome: () => ({ ...context, host: draftHost(draft) }),
    skipped: () => [...new Set(skipped)],
    skipCount: () => skipped.length,
    reset: (earlier) => void (draft = earlier),
    add,
  };
}

function hasSameBytes(before: Draft, after: Draft): boolean {
  return (
    before.files.length === after.files.length &&
    after.files.every(({ bytes }, index) => isSameContent(bytes, before.files[index]?.bytes))
  );
}
