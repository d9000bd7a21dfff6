import { CLIENT_IDS, clientName, clientOf } from '../../clients/index.ts';
import { isInstalled } from '../../clients/observe.ts';
import { createReader } from '../../clients/reading/reader.ts';
import { setupMessages } from '../../messages/commands/setup.ts';
import type { ClientId } from '../../model/client-id.ts';
import { EXIT, UserError } from '../../model/exit.ts';
import { isSamePath } from '../../platform/paths.ts';
import type { Context } from '../context.ts';
import { pickClients } from '../pick-clients.ts';
import type { SetupOptions } from './options.ts';

export async function chooseClients(context: Context, { clients, all, scope }: SetupOptions): Promise<ClientId[]> {
  const text = setupMessages[context.language];
  const reader = createReader(context.host);
  const scopesOf = (id: ClientId): string[] => Object.keys(clientOf(id).destinations(reader));
  // In the home folder, a project's `.cursor/mcp.json` is the user-wide file. Returns the path in such a clash.
  const userFileAsProject = (id: ClientId): string | undefined => {
    const { user, project } = clientOf(id).destinations(reader);
    const { file } = user.target;
    return scope === 'project' && project && isSamePath(context.host, project.target.file, file) ? file : undefined;
  };
  if (all && clients.length > 0) throw new UserError('usage', text.allOrNamed, EXIT.usage);
  const lacking = clients.find((id) => !scopesOf(id).includes(scope));
  if (lacking)
    throw new UserError('no-such-scope', text.noScope(clientName(lacking), scope, scopesOf(lacking)), EXIT.usage);
  for (const id of clients) {
    const file = userFileAsProject(id);
    if (file) throw new UserError('no-such-scope', text.notAProject(clientName(id), context.mask(file)), EXIT.usage);
  }
  // Avoid setting up one app twice. If only TRAE Work is installed, the ids `trae` and `trae-work` both refer to it.
  const repeatsMainEdition = (id: ClientId): boolean => {
    const { editionIds, isCoveredByAnother } = clientOf(id);
    return clients.some((other) => other === editionIds?.[0]) && isCoveredByAnother?.(context.host) === true;
  };
  if (clients.length > 0) return [...new Set(clients)].filter((id) => !repeatsMainEdition(id));

  const offered = CLIENT_IDS.filter((id) => scopesOf(id).includes(scope) && !userFileAsProject(id));
  const installed = offered.filter((id) => isInstalled(reader, clientOf(id)));
  const example = context.cli(`setup ${installed[0] ?? 'claude-code'}`);
  if (all && installed.length === 0) throw new UserError('no-client', text.noneInstalled(example));
  if (all) return installed;
  if (context.terminal.interactive) return pickClients(context, offered, installed);
  throw new UserError('usage', text.nameOne(offered, example), EXIT.usage);
}
