import { isObject, itemsAt, type Json } from '../../../../model/json.ts';
import { repositoryOf } from '../../../../platform/git.ts';
import { variable } from '../../../../platform/host.ts';
import type { Reader } from '../../../reading/reader.ts';
import type { Server } from '../../../resolving/server.ts';
import { strongestAt } from '../../../settings/layers.ts';
import type { AccessByTool } from '../../../tool-use.ts';
import { hiddenByEntry, type EntryFilter } from '../../../tools/entry-filter.ts';
import { settingsOf, userPath } from './settings.ts';

export const ENTRY_FILTER: EntryFilter = {
  include: 'tools',
  exclude: 'excludeTools',
  includes: (item, tool) => item === '*' || item === tool,
};

export function toolAccess(reader: Reader, server: Server, folder?: string): AccessByTool {
  const allowsAll =
    /^\s*(?:true|1|yes|on|y)\s*$/i.test(variable(reader.host, 'COPILOT_ALLOW_ALL') ?? '') ||
    strongestAt(settingsOf(reader), 'defaultPermissionMode')?.value === 'allow-all';
  const approved = (folder === undefined ? [] : approvalsFor(reader, folder))
    .filter(isObject)
    .filter(({ kind, serverName }) => kind === 'mcp' && serverName === server.name)
    .map(({ toolName }) => toolName);
  return ({ name, readOnly }) =>
    hiddenByEntry(server, ENTRY_FILTER, name) ?? {
      verdict: readOnly || allowsAll || approved.includes(null) || approved.includes(name) ? 'allowed' : 'asks',
    };
}

/** Reads Copilot CLI's saved tool approvals for `folder`. Copilot has no global ones, so `setup` cannot add any. */
function approvalsFor(reader: Reader, folder: string): readonly Json[] {
  const { host } = reader;
  const settings = reader.settings(userPath(host, 'permissions-config.json'));
  return itemsAt(settings, ['locations', repositoryOf(host, folder)?.mainRoot ?? folder, 'tool_approvals']);
}
