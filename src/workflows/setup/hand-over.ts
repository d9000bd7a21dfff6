import { withSecretsRevealed } from '../../changes/values.ts';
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
import type { Commit } from '../changing/commit.ts';
import { createPlanner } from '../changing/planner.ts';
import { OWN_FILES } from '../../model/edit.ts';
import { printedEntryMarker } from '../../platform/relay-copy.ts';
import { relayCopyEdits } from '../changing/relay-copy.ts';
import { copyProblemText, relayCopyProblem } from '../changing/relay-trial.ts';
import type { Context } from '../context.ts';
import { commitSetup, type SetupOptions } from './options.ts';
import { obstacleRefusal } from './plan-entry.ts';
import { prepare } from './prepare.ts';

/** Runs `setup --print` or `--copy`, which outputs config text to paste. Only these flags ever reveal the token. */
export async function printOrCopy(context: Context, ids: readonly ClientId[], options: SetupOptions): Promise<Result> {
  const { terminal, mask } = context;
  const text = setupMessages[context.language];
  const { evidence, targets } = await prepare(context, ids, options);
  const snippets = targets.map(({ state, wanted }) => {
    const { file, syntax } = wanted.destination.target;
    const step = connectStep(state, undefined, wanted, evidence);
    if (step.kind !== 'write') {
      const obstacle = step.kind === 'done' ? 'entry-conflict' : step.obstacle;
      const { code, message } = obstacleRefusal(context, state.id, obstacle, file);
      throw new UserError(code, message);
    }
    const config = setValue(undefined, syntax, pathOf(step.definition), withSecretsRevealed(step.value)).toString();
    const printed = escapeForWindowsPipe(context.host.platform, config, syntax.format);
    const { connection } = step;
    return { client: state.id, file: mask(file), holdsToken: !hasCommand(step.value), connection, config, printed };
  });

  // The pasted config will start our relay program, so the relay has to be installed now.
  const usesRelay = snippets.some(({ connection }) => connection === 'relay');
  const copy = usesRelay ? await installRelay(context, evidence.link, options) : undefined;
  if (copy?.outcome === 'failed') return changesResult(context, copy);

  const all = snippets.map(({ config }) => config).join('\n');
  if (options.copy)
    await copyOrRefuse(context, all, { again: context.cli(`setup ${ids.join(' ')}`), print: options.print });
  for (const { client, file } of snippets) terminal.tell(text.goesIn(clientName(client), file));
  if (snippets.some(({ holdsToken }) => holdsToken)) terminal.tell(`${context.style.mark('warn')} ${text.holdsToken}`);

  const json = {
    ...changesJson(copy?.outcome ?? 'unchanged', copy?.changes ?? []),
    snippets: snippets.map(({ client, file, holdsToken, config }) => ({
      client,
      file,
      holdsToken,
      text: options.print ? config : undefined,
    })),
  };
  if (!options.print) return { exit: EXIT.ok, json, text: '' };
  const printed = snippets.map((snippet) => snippet.printed).join('\n');
  return { exit: EXIT.ok, json, text: printed.trimEnd(), revealsToken: true };
}

/** Copies `content` to the clipboard. If that fails without `--print`, throws an error that suggests `--print`. */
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

/** Installs the relay (our stdio MCP server). Messages go to stderr, as stdout must hold only the config to paste. */
export async function installRelay(context: Context, link: StudioLink, options: SetupOptions): Promise<Commit> {
  const aside = { ...context, terminal: { ...context.terminal, print: context.terminal.tell } };
  const problem = await relayCopyProblem(context, options);
  if (problem) {
    context.terminal.tell(`${context.style.mark('fail')} ${copyProblemText(context, problem)}`);
    return { outcome: 'failed', changes: [] };
  }
  const planner = createPlanner(aside, options);
  const target = { file: printedEntryMarker(context.host), owner: OWN_FILES };
  await planner.add([...(relayCopyEdits(context.host) ?? []), { kind: 'copy', target, bytes: Buffer.alloc(0) }], link);
  return commitSetup(aside, planner, options);
}
