import type { Evidence } from '../../checks/evidence.ts';
import type { AppWithoutFile } from '../../clients/by-hand/app.ts';
import { byHandMessages } from '../../messages/commands/by-hand.ts';
import { setupMessages } from '../../messages/commands/setup.ts';
import { EXIT, UserError } from '../../model/exit.ts';
import type { JsonObject } from '../../model/json.ts';
import { endpointUrl, SERVER_NAME } from '../../model/of-studio/link.ts';
import { relayCommand } from '../../repairs/relay-entry.ts';
import { bridgeCommand } from '../../repairs/repaired-entry.ts';
import { changesJson } from '../../report/change/json.ts';
import { changesResult } from '../../report/change/text.ts';
import type { Result } from '../../report/view.ts';
import type { Context } from '../context.ts';
import { copyOrRefuse, placeRelayCopy } from './hand-over.ts';
import { commandOf, type SetupOptions } from './options.ts';
import { prepare } from './prepare.ts';

type ChosenTransport = NonNullable<SetupOptions['transport']>;

/**
 * `setup` for an app with no config file: gives a link or text to paste, and the steps. A token needs --print or
 * --copy.
 */
export async function setUpByHand(context: Context, app: AppWithoutFile, options: SetupOptions): Promise<Result> {
  const { terminal, language, style } = context;
  const text = byHandMessages[language];
  refuseOptions(context, app, options);
  const { evidence } = await prepare(context, [], { ...options, transport: options.transport ?? 'stdio' });
  const snippets = transportsFor(context, app, options, evidence).map((transport) => {
    const entry = entryFor(context, app, transport, evidence);
    const config = JSON.stringify({ mcpServers: { [SERVER_NAME]: entry } }, null, 2);
    return { client: app.id, transport, holdsToken: transport === 'http', link: app.link?.(entry), text: config };
  });
  const holdsToken = snippets.some((snippet) => snippet.holdsToken);
  const again = context.cli(commandOf(context, [app.id], options));
  if (holdsToken && !options.print && !options.copy)
    throw new UserError('usage', text.holdsToken(`${again} --copy`), EXIT.usage);

  const copy = options.transport === 'relay' ? await placeRelayCopy(context, evidence.link, options) : undefined;
  if (copy?.outcome === 'failed') return changesResult(context, copy);

  const all = snippets
    .map(({ transport, link, text: config }) => [
      snippets.length > 1 && text.forms[transport],
      link && `${link}\n`,
      config,
    ])
    .map((lines) => lines.filter(Boolean).join('\n'))
    .join('\n\n');
  const link = snippets[0]?.link;
  if (options.copy)
    await copyOrRefuse(context, link ?? all, { again, print: options.print, copied: link && text.linkCopied });
  const steps = app.steps[language].split('\n').map((step, index) => `${index + 1}. ${step}`);
  terminal.tell(steps.join('\n'));
  if (holdsToken) terminal.tell(`${style.mark('warn')} ${setupMessages[language].holdsToken}`);

  const isShown = options.print || !options.copy;
  const json = {
    ...changesJson(copy?.outcome ?? 'unchanged', copy?.changes ?? [], { who: 'author', step: steps.join('\n') }),
    snippets: snippets.map((each) => (isShown ? each : { ...each, link: undefined, text: undefined })),
  };
  return isShown ? { exit: EXIT.ok, json, text: all, revealsToken: true } : { exit: EXIT.ok, json, text: '' };
}

function refuseOptions({ language, cli }: Context, { id }: AppWithoutFile, options: SetupOptions): void {
  const text = byHandMessages[language];
  const command = cli(`setup ${id} --print`);
  if (options.all || options.clients.length > 1) throw new UserError('usage', text.alone(command), EXIT.usage);
  const flag = options.remove ? '--remove' : options.skills ? '--skills' : options.scope !== 'user' && '--scope';
  if (flag) throw new UserError('usage', text.noFile(flag, command), EXIT.usage);
}

/**
 * The transports to show. The bridge is preferred, since it holds no token. For an unknown app we cannot tell which one
 * works.
 */
function transportsFor(
  context: Context,
  app: AppWithoutFile,
  options: SetupOptions,
  evidence: Evidence,
): ChosenTransport[] {
  if (options.transport) return [options.transport];
  if (evidence.executable === undefined) {
    context.terminal.tell(noBridge(context, app));
    return ['http'];
  }
  const givesBoth = !app.link && (options.print || options.copy) && evidence.link.token;
  return givesBoth ? ['http', 'stdio'] : ['stdio'];
}

function entryFor(context: Context, app: AppWithoutFile, transport: ChosenTransport, evidence: Evidence): JsonObject {
  const { language } = context;
  if (transport === 'http') {
    const { port, token } = evidence.link;
    if (port === undefined || !token) throw new UserError('no-token', setupMessages[language].noToken);
    return { ...app.http(endpointUrl(port)), headers: { Authorization: `Bearer ${token.reveal()}` } };
  }
  const command = transport === 'relay' ? relayCommand([], evidence) : bridgeCommand(evidence);
  if (command) return { command: command.program, args: command.args };
  throw new UserError(
    'no-executable',
    transport === 'relay' ? byHandMessages[language].noRelay : noBridge(context, app),
  );
}

function noBridge({ language, cli }: Context, { id }: AppWithoutFile): string {
  return byHandMessages[language].noBridge(cli(`setup ${id} --studio PATH`));
}
