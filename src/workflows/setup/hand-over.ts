import { revealed } from '../../changes/values.ts';
import { hasCommand } from '../../clients/dialects/any.ts';
import { clientName } from '../../clients/index.ts';
import { pathOf } from '../../clients/resolving/definitions.ts';
import { setValue } from '../../config-file/edit.ts';
import { setupMessages } from '../../messages/commands/setup.ts';
import type { ClientId } from '../../model/client-id.ts';
import { EXIT, UserError } from '../../model/exit.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import { copyText } from '../../platform/terminal/clipboard.ts';
import { connectStep } from '../../repairs/connect.ts';
import { changesJson } from '../../report/change/json.ts';
import { changesResult } from '../../report/change/text.ts';
import { escapeForWindowsPipe } from '../../report/output.ts';
import type { Result } from '../../report/view.ts';
import { commitDraft, type Commit } from '../changing/commit.ts';
import { createPlanner } from '../changing/planner.ts';
import { OWN_FILES } from '../../model/edit.ts';
import { handOverMark } from '../../platform/relay-copy.ts';
import { relayCopyEdits } from '../changing/relay-copy.ts';
import { copyProblemText, relayCopyProblem } from '../changing/relay-trial.ts';
import type { Context } from '../context.ts';
import type { SetupOptions } from './options.ts';
import { obstacleRefusal } from './plan-entry.ts';
import { prepare } from './prepare.ts';

/** Runs `setup --print` or `--copy`, which outputs config text to paste. Only these flags ever reveal the token. */
export async function handOver(context: Context, ids: readonly ClientId[], options: SetupOptions): Promise<Result> {
  const { terminal, mask } = context;
  const text = setupMessages[context.language];
  const { evidence, targets } = await prepare(context, ids, options);
  const steps = targets.map(({ state, wanted }) => {
    const { target } = wanted.destination;
    const step = connectStep(state, undefined, wanted, evidence);
    if (step.kind !== 'write') {
      const { code, message } = obstacleRefusal(
        context,
        state.id,
        step.kind === 'done' ? 'entry-conflict' : step.obstacle,
        target.file,
      );
      throw new UserError(code, message);
    }
    return { state, target, step };
  });
  const snippets = steps.map(({ state, target, step }) => {
    const snippet = setValue(undefined, target.syntax, pathOf(step.definition), revealed(step.value)).toString();
    const printed = escapeForWindowsPipe(context.host, snippet, target.syntax.format);
    return { client: state.id, file: mask(target.file), holdsToken: !hasCommand(step.value), text: snippet, printed };
  });

  // The entry that the user will paste starts the relay, so the relay has to be installed now.
  const usesRelay = steps.some(({ step }) => step.connection === 'relay');
  const copy = usesRelay ? await placeRelayCopy(context, evidence.link, options) : undefined;
  if (copy?.outcome === 'failed') return changesResult(context, copy);

  const all = snippets.map((snippet) => snippet.text).join('\n');
  if (options.copy)
    await copyOrRefuse(context, all, { again: context.cli(`setup ${ids.join(' ')}`), print: options.print });
  for (const { client, file } of snippets) terminal.tell(text.goesIn(clientName(client), file));
  if (snippets.some(({ holdsToken }) => holdsToken)) terminal.tell(`${context.style.mark('warn')} ${text.holdsToken}`);

  const json = {
    ...changesJson(copy?.outcome ?? 'unchanged', copy?.changes ?? []),
    snippets: snippets.map(({ client, file, holdsToken, text: snippet }) => ({
      client,
      file,
      holdsToken,
      text: options.print ? snippet : undefined,
    })),
  };
  const printed = snippets.map((snippet) => snippet.printed).join('\n');
  return options.print
    ? { exit: EXIT.ok, json, text: printed.trimEnd(), revealsToken: true }
    : { exit: EXIT.ok, json, text: '' };
}

/**
 * Copies config text to the clipboard. Throws if there is no clipboard, unless the text is also being printed. `again`
 * is the user's command without `--print` and `--copy`, which the error uses to suggest another command.
 */
export async function copyOrRefuse(
  { host, terminal, language }: Context,
  content: string,
  { again, print, copied }: { again: string; print?: boolean; copied?: string },
): Promise<void> {
  const text = setupMessages[language];
  if (await copyText(host, content)) terminal.tell(copied ?? text.copied);
  else if (print) terminal.tell(text.notCopied);
  else throw new UserError('no-clipboard', text.noClipboard(`${again} --print`));
}

/** Installs the relay. Its messages go to stderr, because stdout must hold only the config text to paste. */
export async function placeRelayCopy(context: Context, link: StudioLink, options: SetupOptions): Promise<Commit> {
  const aside = { ...context, terminal: { ...context.terminal, print: context.terminal.tell } };
  const problem = await relayCopyProblem(context, options);
  if (problem) {
    context.terminal.tell(`${context.style.mark('fail')} ${copyProblemText(context, problem)}`);
    return { outcome: 'failed', changes: [] };
  }
  const planner = createPlanner(aside, options);
  const target = { file: handOverMark(context.host), owner: OWN_FILES };
  await planner.add([...(relayCopyEdits(context.host) ?? []), { kind: 'copy', target, bytes: Buffer.alloc(0) }], link);
  return commitDraft(aside, planner.draft(), { command: 'setup', consent: 'given', dryRun: options.dryRun });
}
