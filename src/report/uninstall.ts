import { consentMessages } from '../messages/changes/consent.ts';
import { undoMessages } from '../messages/commands/undo.ts';
import { uninstallMessages } from '../messages/commands/uninstall.ts';
import { extensionMessages } from '../messages/extension.ts';
import { EXIT } from '../model/exit.ts';
import { changesJson, type ChangeView } from './change/json.ts';
import { appliedText, changesResult, retryStep } from './change/text.ts';
import type { Result, View } from './view.ts';

export interface Notes {
  /** The config files that still hold permission rules that we added, since we could not ask to remove them. */
  readonly rules: readonly string[];
  /** The config files in which Studio's server entry stays, because the user wrote or edited that entry. */
  readonly authorsEntries: readonly string[];
  readonly couldAsk: boolean;
  /** The server entries that stay because they connect to something other than Studio, despite having Studio's name. */
  readonly otherServers: readonly { readonly file: string; readonly name: string }[];
  readonly plugins: readonly InstalledPlugin[];
  /** Backups of text that the user wrote, such as an edited skill. `file` held the text, and `copy` now keeps it. */
  readonly saved: readonly { readonly file: string; readonly copy: string }[];
}

export interface InstalledPlugin {
  readonly app: string;
  readonly name: string;
  readonly isExtension?: boolean;
}

export interface Remains {
  /** The files that still hold Studio's server entry or token, or that we once wrote and cannot read now. */
  readonly files: readonly string[];
  readonly relayUsers: readonly string[];
  readonly unreadRecords: readonly string[];
  /** True if our record of config edits must be kept, so that the next `uninstall` can find the files to clean. */
  readonly needsJournal: boolean;
}

export function uninstallResult(view: View, changes: readonly ChangeView[], notes: Notes, remains: Remains): Result {
  const text = uninstallMessages[view.language];
  const done = changes.length > 0 ? [appliedText(view, changes), ''] : [];
  if (changes.some(({ applied }) => !applied))
    return changesResult(view, { outcome: 'failed', changes, lines: done, next: retryStep(view, 'uninstall') });

  const lines = [...done, ...leftoverLines(view, notes, remains)];
  const outcome = changes.length > 0 ? 'changed' : 'unchanged';
  const steps = remainingSteps(view, remains);
  if (steps.length === 0) {
    const byHand = pluginLines(view, notes).join('\n');
    const closing = changes.length > 0 ? [text.done] : byHand ? [] : [text.nothing];
    const next = byHand ? ({ who: 'author', step: byHand } as const) : undefined;
    const json = changesJson(outcome, changes, next);
    return { ...changesResult(view, { outcome, changes, lines: [...lines, ...closing] }), json };
  }
  const next = { who: 'author', step: [...authorsLines(view, notes), ...steps].join('\n') } as const;
  const json = changesJson(changes.length > 0 ? outcome : 'needs-author', changes, next);
  return { ...changesResult(view, { outcome, changes, lines }), exit: EXIT.failed, json };
}

export function leftoverLines(view: View, notes: Notes, remains: Remains): string[] {
  return [...noteLines(view, notes), ...remainsLines(view, remains)];
}

function noteLines(view: View, notes: Notes): string[] {
  const text = uninstallMessages[view.language];
  const { rules, otherServers, saved } = view.mask(notes);
  return [
    ...rules.map((file) => text.ruleStays(file)),
    ...otherServers.map(({ name, file }) => text.otherServer(name, file)),
    ...saved.map(({ file, copy }) => text.saved(file, copy)),
    ...pluginLines(view, notes),
    ...authorsLines(view, notes),
  ].map((line) => `${view.style.mark('note')} ${line}`);
}

function pluginLines({ language, mask }: View, { plugins }: Notes): string[] {
  const { extensionStays, pluginStays } = extensionMessages[language];
  return mask(plugins).map(({ app, name, isExtension }) => (isExtension ? extensionStays : pluginStays(app, name)));
}

function authorsLines({ language, mask }: View, { authorsEntries, couldAsk }: Notes): string[] {
  const lines = mask(authorsEntries).map((file) => uninstallMessages[language].authorsStays(file));
  return lines.length > 0 && !couldAsk ? [...lines, consentMessages[language].needsTerminal] : lines;
}

function remainsLines(view: View, remains: Remains): string[] {
  const { language, mask, style } = view;
  const { relayUsers } = remains;
  return [
    ...(relayUsers.length > 0 ? [`${style.mark('note')} ${undoMessages[language].relayStays(mask(relayUsers))}`] : []),
    ...remainingSteps(view, remains).map((step) => `${style.mark('warn')} ${step.replaceAll('\n', '\n  ')}`),
  ];
}

function remainingSteps({ language, mask }: View, { files, unreadRecords, needsJournal }: Remains): string[] {
  const text = uninstallMessages[language];
  const steps = [
    ...(files.length > 0 ? [text.remain(mask(files))] : []),
    ...(unreadRecords.length > 0 ? [text.unreadRecords(mask(unreadRecords))] : []),
  ];
  return needsJournal ? [`${steps.join('\n')}\n${text.journalStays}`] : steps;
}
