import type { Evidence } from '../../checks/evidence.ts';
import { machineObstacle } from '../../checks/tools/relay-obstacle.ts';
import { stepsOf, type AppWithoutFile } from '../../clients/by-hand/app.ts';
import { byHandMessages } from '../../messages/commands/by-hand.ts';
import { setupMessages } from '../../messages/commands/setup.ts';
import type { Connection } from '../../model/connection.ts';
import { EXIT, UserError } from '../../model/exit.ts';
import type { JsonObject } from '../../model/json.ts';
import { endpointUrl, SERVER_NAME } from '../../model/of-studio/link.ts';
import { formatRelayFlags } from '../../model/relay-options.ts';
import { chooseConnection } from '../../repairs/choose-connection.ts';
import { relayCommand } from '../../repairs/relay-entry.ts';
import { bridgeCommand } from '../../repairs/repaired-entry.ts';
import { changesJson } from '../../report/change/json.ts';
import { changesResult } from '../../report/change/text.ts';
import { escapeForWindowsPipe } from '../../report/output.ts';
import type { Result } from '../../report/view.ts';
import type { Context } from '../context.ts';
import { copyOrRefuse, installRelay } from './hand-over.ts';
import { commandOf, type SetupOptions } from './options.ts';
import { prepare } from './prepare.ts';

/**
 * Runs `setup` for an agent app that has no config file: prints a link or text to paste into the app, and instructions.
 * Text that holds Studio's token is output only with `--print` or `--copy`.
 */
export async function setUpByHand(context: Context, app: AppWithoutFile, options: SetupOptions): Promise<Result> {
  const { terminal, language, style } = context;
  const text = byHandMessages[language];
  refuseOptions(context, app, options);
  const { evidence } = await prepare(context, [], options);
  const transport = chooseConnection({
    asked: options.transport,
    http: 'possible',
    hasBridge: evidence.executable !== undefined,
    noRelay: machineObstacle(evidence),
  });
  const entry = entryFor(context, app, transport, evidence);
  const config = JSON.stringify({ mcpServers: { [SERVER_NAME]: entry } }, null, 2);
  const link = app.link?.(entry);
  const holdsToken = transport === 'http';
  const again = context.cli(commandOf(context, [app.id], options));
  if (holdsToken && !options.print && !options.copy)
    throw new UserError('usage', text.holdsToken(`${again} --copy`), EXIT.usage);

  const copy = transport === 'relay' ? await installRelay(context, evidence.link, options) : undefined;
  if (copy?.outcome === 'failed') return changesResult(context, copy);

  const printed = escapeForWindowsPipe(context.host.platform, config, 'json');
  const all = link ? `${link}\n\n${printed}` : printed;
  if (options.copy)
    await copyOrRefuse(context, link ?? config, { again, print: options.print, copied: link && text.linkCopied });
  const steps = stepsOf(app, transport, language).map((step, index) => `${index + 1}. ${step}`);
  terminal.tell(steps.join('\n'));
  if (holdsToken) terminal.tell(`${style.mark('warn')} ${setupMessages[language].holdsToken}`);

  const isShown = options.print || !options.copy;
  const json = {
    ...changesJson(copy?.outcome ?? 'unchanged', copy?.changes ?? [], { who: 'author', step: steps.join('\n') }),
    snippets: [{ client: app.id, transport, holdsToken, ...(isShown && { link, text: config }) }],
  };
  return isShown ? { exit: EXIT.ok, json, text: all, revealsToken: true } : { exit: EXIT.ok, json, text: '' };
}

function refuseOptions({ language, cli }: Context, { id }: AppWithoutFile, options: SetupOptions): void {
  const text = byHandMessages[language];
  const command = cli(`setup ${id} --print`);
  if (options.all || options.clients.length > 1) throw new UserError('usage', text.alone(command), EXIT.usage);
  const flag =
    (options.remove && '--remove') || (options.skills && '--skills') || (options.scope !== 'user' && '--scope');
  if (flag) throw new UserError('usage', text.noFile(flag, command), EXIT.usage);
}

function entryFor(context: Context, app: AppWithoutFile, transport: Connection, evidence: Evidence): JsonObject {
  const { language, cli } = context;
  if (transport === 'http') {
    const { port, token } = evidence.link;
    if (port === undefined || !token) throw new UserError('no-token', setupMessages[language].noToken);
    return { ...app.http(endpointUrl(port)), headers: { Authorization: `Bearer ${token.reveal()}` } };
  }
  const command =
    transport === 'relay' ? relayCommand(formatRelayFlags({ client: app.id }), evidence) : bridgeCommand(evidence);
  if (command) return { command: command.program, args: command.args };
  const { noRelay, noBridge } = byHandMessages[language];
  const message = transport === 'relay' ? noRelay : noBridge(cli(`setup ${app.id} --studio PATH`));
  throw new UserError('no-executable', message);
}
