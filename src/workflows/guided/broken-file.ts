import { saveForAuthor } from '../../changes/new-file.ts';
import type { Finding, FindingId } from '../../checks/finding.ts';
import type { DamagedFile } from '../../clients/resolving/folder-view.ts';
import { isWritable } from '../../clients/source.ts';
import { changeMessages } from '../../messages/changes/changes.ts';
import { promptMessages } from '../../messages/cli/prompts.ts';
import { brokenFileMessages } from '../../messages/commands/broken-file.ts';
import { openInEditor } from '../../platform/processes/open-editor.ts';
import { realFileOf } from '../../platform/real-file.ts';
import { findingLines, describeFindings } from '../../report/findings.ts';
import { writeDraft } from '../changing/commit.ts';
import { ALWAYS_ASK } from '../changing/consent.ts';
import { createPlanner } from '../changing/planner.ts';
import { warningIfRunning } from '../changing/quit-client.ts';
import type { Diagnosis } from '../diagnose.ts';
import { findingKey } from '../repair/guide-step.ts';
import { saveTextEdit } from '../uninstall/save-text.ts';
import { waitUntilGone } from './authors-steps.ts';
import { plainText, quietly, showPage, type App, type Guide, type Step, type StepOutcome } from './guide.ts';
import { plainChanges } from '../../messages/plain/changes.ts';

const NEEDS_EDITOR = new Set<FindingId>([
  'client.config-unreadable',
  'client.settings-ignored',
  'client.setting-refused',
  'client.entry-invalid',
  'client.entry-misplaced',
]);

interface BrokenFile {
  readonly app: App;
  readonly finding: Finding;
  readonly file: string;
  readonly diagnosis: Diagnosis;
}

type Replaceable = DamagedFile & { readonly bytes: Buffer };

export function brokenFileSteps(guide: Guide, app: App, diagnosis: Diagnosis): Step[] {
  return diagnosis.findings.flatMap((finding) => {
    const { id, status, fix, file, needsHandEdit } = finding;
    if (status !== 'fail' || fix || file === undefined || !(needsHandEdit || NEEDS_EDITOR.has(id))) return [];
    return [{ keys: [findingKey(finding)], take: () => offerRecovery(guide, { app, finding, file, diagnosis }) }];
  });
}

async function offerRecovery(guide: Guide, broken: BrokenFile): Promise<StepOutcome> {
  const { terminal, language, host } = guide;
  const { app, finding, file, diagnosis } = broken;
  const text = brokenFileMessages[language];
  const damaged = replaceable(broken);
  const backupFile = finding.id === 'client.config-unreadable' ? finding.details.backup : undefined;
  const backup = damaged && backupFile !== undefined ? host.files.read(backupFile) : undefined;
  const choices = [
    ...(backup?.kind === 'file' ? [{ value: 'restore', label: text.restore(app.name) } as const] : []),
    { value: 'open', label: text.open } as const,
    ...(damaged ? [{ value: 'fresh', label: text.fresh } as const] : []),
    { value: 'details', label: promptMessages[language].details } as const,
    { value: 'leave', label: text.leave } as const,
  ];
  for (;;) {
    terminal.print(`${plainText(guide, [finding])}\n  ${text.cannotMend}\n`);
    const way = await terminal.choose(text.whichWay, choices);
    if (way === 'leave') return 'declined';
    if (way === 'details') {
      const lines = describeFindings(guide, [finding], host.now()).flatMap((each) => findingLines(guide, each));
      await showPage(guide, lines);
    } else if (way === 'open') {
      if (await waitUntilGone(guide, await openForAuthor(guide, finding, file), finding, diagnosis)) return 'done';
    } else if (damaged) {
      const bytes = way === 'restore' ? backup?.bytes : undefined;
      if (await replace(guide, broken, damaged, bytes)) return 'tried';
    }
  }
}

function replaceable({ finding, file, diagnosis }: BrokenFile): Replaceable | undefined {
  const state = finding.subject?.state ?? diagnosis.clients[0];
  if (finding.id !== 'client.config-unreadable' || !state) return undefined;
  const damaged = [state, ...state.openProjects]
    .flatMap(({ here }) => here.damaged)
    .find(({ source }) => source.target.file === file);
  return damaged?.bytes && isWritable(damaged.source) ? { ...damaged, bytes: damaged.bytes } : undefined;
}

async function openForAuthor(guide: Guide, { details }: Finding, file: string): Promise<string> {
  const text = brokenFileMessages[guide.language];
  const opening = (await openInEditor(guide.host, file)) ? text.opened : `${text.noEditor}\n  ${guide.mask(file)}`;
  return `${opening}\n${text.correctIt('line' in details ? details.line : undefined)}`;
}

/**
 * Asks the user, saves a copy of the damaged config file, and replaces the file with `backup` or an empty config.
 * Returns false if the user should be offered the other ways to recover again.
 */
async function replace(guide: Guide, broken: BrokenFile, damaged: Replaceable, backup?: Buffer): Promise<boolean> {
  const { host, terminal, style, language, mask } = guide;
  const { app, file, diagnosis } = broken;
  const { target } = damaged.source;
  const text = brokenFileMessages[language];
  const keptCopy = saveTextEdit(host, { file, bytes: damaged.bytes }).target.file;
  terminal.keepDetail(text.asideAt(mask(keptCopy)));
  const shared = target.scope === 'project' ? [plainChanges[language].mayBeShared] : [];
  const loss = backup ? text.restoreLoses(app.name) : text.freshLoses(app.name);
  terminal.print([loss, ...shared, text.kept, ''].join('\n'));
  if (!(await terminal.confirm(backup ? text.askRestore : text.askFresh, false))) return false;
  if (await warningIfRunning(guide, app.id, ALWAYS_ASK)) return false;

  const planner = createPlanner(quietly(guide), ALWAYS_ASK);
  const bytes = backup ?? Buffer.from(target.syntax.format === 'toml' ? '\n' : '{}\n');
  // The config file's path is resolved first, so that a symlink is written through and not replaced.
  const realTarget = { ...target, file: realFileOf(host, file) };
  await planner.add([{ kind: 'copy', target: realTarget, bytes }], diagnosis.studio.link);
  const original = planner.draft().files[0]?.original;
  // A config file that changed while we were asking is not replaced: the user agreed to lose only its old content.
  if (!original?.equals(damaged.bytes)) {
    terminal.print(`${style.mark('warn')} ${changeMessages[language].problems['changed-meanwhile']}\n`);
    return true;
  }
  const problem = await saveForAuthor(keptCopy, original);
  if (problem) {
    terminal.print(`${style.mark('fail')} ${changeMessages[language].problems['no-backup']}\n`);
    return false;
  }
  return (await writeDraft(guide, planner.draft(), { command: 'fix' })).outcome === 'changed';
}
