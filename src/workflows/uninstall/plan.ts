import { removalLosesComment } from '../../changes/comments.ts';
import type { DraftEdit } from '../../changes/step.ts';
import { createReader } from '../../clients/reading/reader.ts';
import { isWritable } from '../../clients/source.ts';
import { uninstallMessages } from '../../messages/commands/uninstall.ts';
import type { FileEdit } from '../../model/edit.ts';
import { UserError } from '../../model/exit.ts';
import { groupBy } from '../../model/group-by.ts';
import { valueAt } from '../../model/json.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import type { Host } from '../../platform/host.ts';
import { realFileOf } from '../../platform/real-file.ts';
import type { Notes } from '../../report/uninstall.ts';
import type { ConsentOptions } from '../changing/consent.ts';
import type { Planner } from '../changing/planner.ts';
import type { Context } from '../context.ts';
import { authorshipOf, pastChanges, type Authorship } from './authorship.ts';
import { discardEdit, ruleRemovals } from './created.ts';
import { removedAuthorsText } from './displaced-entries.ts';
import type { EntryLocation } from './entries.ts';
import type { Past } from './past.ts';
import { saveTextEdit } from './save-text.ts';
import { planSkillRemoval } from './skills.ts';
import { startWaitRemoval } from './start-wait.ts';
import type { Survey } from './survey.ts';
import { clientName } from '../../clients/index.ts';
import { plainChanges } from '../../messages/plain/changes.ts';
import { plainOrTechnical } from '../../report/plain/plain-or-technical.ts';

type Found = Survey & { readonly past: Past; readonly link: StudioLink };

type JudgedEntry = EntryLocation & { readonly authorship: Authorship };

export async function planRemoval(
  context: Context,
  planner: Planner,
  found: Found,
  options: ConsentOptions,
): Promise<Notes> {
  const { host, terminal } = context;
  const { past, link } = found;
  const couldAsk = terminal.interactive && !options.yes;
  const places = judgeEntries(host, found);

  const left: JudgedEntry[] = [];
  // Entries are grouped so that the user is asked only once about a config file and the agent app's backups of it.
  for (const [file, ofFile] of groupBy(places, ({ backupOf, target }) => backupOf ?? target.file)) {
    const authors = ofFile.find(({ authorship }) => authorship.kind === 'authors');
    const isAgreed =
      authors !== undefined && couldAsk && (options.dryRun || (await askAboutAuthors(context, file, authors)));
    const stays = ({ authorship: { kind } }: JudgedEntry): boolean =>
      kind === 'other-server' || (kind === 'authors' && !isAgreed);
    left.push(...ofFile.filter(stays));
    const going = ofFile.filter((place) => !stays(place));
    for (const each of groupBy(going, ({ target }) => target.file).values())
      await planner.add(each.map(revertEdit), link);
  }

  for (const history of past.configs.values())
    await planner.add(startWaitRemoval(planner.outcome().host, history), link);

  const reader = createReader(planner.outcome().host);
  const ruleEdits = [...past.configs.values()]
    .map((history) => ruleRemovals(reader, history))
    .filter((edits) => edits.length > 0);
  for (const edits of couldAsk ? ruleEdits : []) await planner.add(edits, link);
  const rules = couldAsk ? [] : ruleEdits.flat().map(({ target }) => target.file);

  // Delete the config files that this program created. Look only at files that have planned edits: if we skipped
  // editing a file (for example, because its agent app is running), we must not delete it either.
  const inUse = new Set([...rules, ...left.map(({ target }) => target.file)].map((file) => realFileOf(host, file)));
  for (const { realFile } of planner.draft().files) {
    const edit = discardEdit(host, realFile, past.configs.get(realFile) ?? [], past.createdFolders);
    if (edit && !inUse.has(realFile)) await planner.add([edit], link);
  }

  const skills = planSkillRemoval(host, past);
  const displaced = [...skills.displaced, ...removedAuthorsText(planner.outcome().host, past, link)];
  const saves = displaced.map((text) => ({ file: text.file, edit: saveTextEdit(host, text) }));
  const fileEdits = [...saves.map(({ edit }) => edit), ...skills.edits];
  await planner.add(fileEdits, link);
  assertCopiesPlanned(planner.outcome(), fileEdits);

  const originalOfCopy = new Map(saves.map(({ file, edit }) => [edit.target.file, file]));
  const leftWith = (kind: Authorship['kind']): JudgedEntry[] =>
    left.filter(({ authorship }) => authorship.kind === kind);
  return {
    rules: [...new Set(rules)],
    authorsEntries: [...new Set(leftWith('authors').map(({ target }) => target.file))],
    couldAsk,
    plugins: found.plugins,
    otherServers: leftWith('other-server').map(({ target, path }) => ({ file: target.file, name: path.at(-1) ?? '' })),
    saved: [...originalOfCopy].map(([copy, file]) => ({ file, copy })),
  };
}

function judgeEntries(host: Host, { past, link, places }: Found): JudgedEntry[] {
  const reader = createReader(host);
  const changes = pastChanges(past);
  return places.filter(isWritable).map((place) => {
    const { target, path, backupOf = target.file } = place;
    const value = valueAt(reader.config(target), path);
    const authorship = authorshipOf(changes, { file: realFileOf(host, backupOf), path, value }, link);
    const read = authorship.kind === 'ours' && target.syntax.comments ? host.files.read(target.file) : undefined;
    const hasComment = read?.kind === 'file' && removalLosesComment(read.bytes, target.syntax, path);
    return { ...place, authorship: hasComment ? { kind: 'authors' } : authorship };
  });
}

/**
 * Asks whether to remove a server entry that the user wrote or edited. `--yes` cannot answer this question, because
 * `uninstall` keeps no backup of the entry.
 */
function askAboutAuthors(context: Context, file: string, { target }: EntryLocation): Promise<boolean> {
  const { terminal, language, mask } = context;
  const { askAuthors, mayBeShared } = uninstallMessages[language];
  if (target.scope === 'project')
    terminal.print(plainOrTechnical(context, mayBeShared(mask(file)), plainChanges[language].mayBeShared));
  const plain = plainChanges[language].authorsEntry(clientName(target.owner));
  return terminal.confirm(plainOrTechnical(context, askAuthors(mask(file)), plain), false);
}

/** Returns the edit that removes our server entry and any empty parent we added, or restores the entry it replaced. */
function revertEdit({ target, path, authorship }: JudgedEntry): DraftEdit {
  if (authorship.kind === 'replaces')
    return { kind: 'set', target, path, value: authorship.original, purpose: 'take-back' };
  return { kind: 'remove', target, path, keptParents: authorship.kind === 'ours' ? authorship.parents : undefined };
}

/**
 * Throws if the plan lacks one of the `copy` edits in `edits`. Those edits rescue the user's own text from our backups.
 * `uninstall` then deletes the backups, so going on would lose that text.
 */
function assertCopiesPlanned({ host, language, mask }: Context, edits: readonly FileEdit[]): void {
  for (const edit of edits.filter((each) => each.kind === 'copy')) {
    const read = host.files.read(edit.target.file);
    if (read.kind !== 'file' || !read.bytes.equals(edit.bytes))
      throw new UserError('not-editable', uninstallMessages[language].cannotSave(mask(edit.target.file)));
  }
}
