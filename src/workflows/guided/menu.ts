import { guidedMessages } from '../../messages/commands/guided.ts';
import { uninstallMessages } from '../../messages/commands/uninstall.ts';
import { EXIT, type ExitStatus } from '../../model/exit.ts';
import type { ChangesJson } from '../../report/change/json.ts';
import { plainOutcome } from '../../report/plain/changes.ts';
import { ALWAYS_ASK } from '../changing/consent.ts';
import { doctor } from '../doctor/index.ts';
import { undo } from '../undo/index.ts';
import { uninstall } from '../uninstall/index.ts';
import { explainPasted, showRefusals, runDeepTest } from './answers.ts';
import { pickAnyApp } from './choose-app.ts';
import { quietly, showPage, type Guide } from './guide.ts';
import { copyOrSaveText } from './hand-over.ts';
import { runGuidedSetup } from './walk-through.ts';

type Action = (guide: Guide) => Promise<ExitStatus | undefined>;

export type MenuItem = keyof typeof MENU;

export const MENU = {
  check: runGuidedSetup,
  reconsider,
  connect: useAnotherApp,
  paste: explainPasted,
  refusals: showRefusals,
  test: runDeepTest,
  copy: copyReport,
  details: showDetails,
  undo: undoLast,
  remove: removeEverything,
} satisfies Record<string, Action>;

function reconsider(guide: Guide): Promise<ExitStatus> {
  guide.session.declined.clear();
  guide.session.refused.clear();
  guide.run.answers.clear();
  return runGuidedSetup(guide);
}

async function useAnotherApp(guide: Guide): Promise<ExitStatus | undefined> {
  const app = await pickAnyApp(guide);
  if (!app) return undefined;
  guide.session.app = app;
  return runGuidedSetup(guide, true);
}

async function copyReport(guide: Guide): Promise<undefined> {
  const text = guidedMessages[guide.language];
  const report = await doctor(quietly(guide), { markdown: true });
  const place = await copyOrSaveText(guide, 'narraleaf-report', guide.host.secrets.scrub(report.text));
  guide.terminal.keepDetail(report.text);
  guide.terminal.print(`${guide.style.mark('ok')} ${text.reportReady}\n  ${place}\n  ${text.sendReport}\n`);
}

async function showDetails(guide: Guide): Promise<undefined> {
  const { text } = await doctor(quietly(guide), {});
  await showPage(guide, [...new Set([...guide.session.details, text])]);
}

async function undoLast(guide: Guide): Promise<undefined> {
  const { nothingChanged, disconnectByHand } = guidedMessages[guide.language];
  const { text, json } = await undo(guide, ALWAYS_ASK);
  const { app } = guide.session;
  // `undo` cannot remove settings that the user pasted into an agent app, so tell the user to delete them in the app.
  const byHand = app?.byHand && (json as ChangesJson).outcome === 'unchanged' ? [disconnectByHand(app.name)] : [];
  guide.session.suggested = 'check';
  await showPage(guide, [text || nothingChanged, ...byHand]);
}

async function removeEverything(guide: Guide): Promise<undefined> {
  const { terminal, language } = guide;
  const text = guidedMessages[language];
  const result = await uninstall(guide, ALWAYS_ASK);
  const { outcome, changes } = result.json as ChangesJson;
  terminal.keepDetail(result.text);
  const { done, nothing } = uninstallMessages[language];
  const left = text.someLeft(text.menu.details);
  const verdicts: Record<ChangesJson['outcome'], string> = {
    'needs-consent': text.nothingChanged,
    'needs-author': left,
    failed: plainOutcome(guide, changes),
    changed: result.exit === EXIT.ok ? done : left,
    unchanged: nothing,
  };
  await showPage(guide, [verdicts[outcome]]);
}
