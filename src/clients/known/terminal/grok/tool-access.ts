import { isObject, itemsAt, textAt, valueAt } from '../../../../model/json.ts';
import { TOML } from '../../../../model/syntax.ts';
import { pathsOf } from '../../../../platform/paths.ts';
import { withoutBorrowed } from '../../../client-files.ts';
import { repositoryFolders } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import { matchesWildcard } from '../../../reading/wildcard.ts';
import type { Server } from '../../../resolving/server.ts';
import { layeredSettings, locationOf, readLayer, settingsAt, type Setting } from '../../../settings/layers.ts';
import { accessByLists, listsAt, type RuleList } from '../../../settings/rule-lists.ts';
import type { AccessByTool, ToolAccess } from '../../../tool-use.ts';
import { hasImportedClaudeConfig, isTrusted, otherAppSource, sources, userSource } from './files.ts';

/** Reads Grok's settings files and Claude Code's, which Grok obeys too. We never edit Claude Code's for Grok. */
const settingsOf = layeredSettings((reader, folder) => {
  const { host } = reader;
  const claudeFolders = hasImportedClaudeConfig(reader) ? [] : [host.home, ...repositoryFolders(host, folder)];
  const claudeFiles = claudeFolders.flatMap((each) =>
    ['settings.json', 'settings.local.json'].map((name) => pathsOf(host).join(each, '.claude', name)),
  );
  return [...withoutBorrowed(sources(reader, folder)), ...claudeFiles.map((file) => otherAppSource('system', file))];
});

/** Which tools Grok may call, by its own and Claude Code's permission rules. Untrusted projects' rules are ignored. */
export function access(reader: Reader, server: Server, folder?: string): AccessByTool {
  const layers = settingsOf(reader, folder !== undefined && isTrusted(reader, folder) ? folder : undefined);
  const own = layers.filter(({ target }) => target.syntax === TOML);
  const claude = layers.filter((layer) => !own.includes(layer));
  const lists = (name: string, verdict: ToolAccess['verdict']): RuleList[] => [
    ...listsAt(own, `permission.${name}`, verdict),
    ...listsAt(claude, `permissions.${name}`, verdict),
  ];
  const matches = (pattern: string | undefined, tool: string): boolean =>
    pattern !== undefined && matchesWildcard(pattern, `${server.name}__${tool}`);
  const ruled = accessByLists([...lists('deny', 'refused'), ...lists('ask', 'asks'), ...lists('allow', 'allowed')], {
    matches: (rule, tool) => matches(patternOf(rule), tool),
    isOursAlone: (rule) => patternOf(rule)?.startsWith(`${server.name}__`) ?? false,
  });
  const tables = settingsAt(own, 'permission.rules');
  const tableWith = (action: string, tool: string): Setting | undefined =>
    tables.find(({ value }) =>
      itemsAt(value, [])
        .filter(isObject)
        .filter((rule) => rule.action === action && rule.tool === 'mcp')
        .some((rule) => matches(textAt(rule, ['pattern']) ?? '*', tool)),
    );
  const user = readLayer(reader, userSource(reader.host));
  const disabled = accessByLists(listsAt([user], ['disabled_mcp_tools', server.name], 'hidden'), {
    matches: (item, tool) => item === tool,
    isOursAlone: () => true,
  });
  const asksNothing = valueAt(user.config, ['ui', 'permission_mode']) === 'always-approve';
  return ({ name }) => {
    const denying = tableWith('deny', name);
    return (
      disabled(name) ??
      (denying && { verdict: 'refused', rule: locationOf(denying) }) ??
      ruled(name) ?? { verdict: asksNothing || tableWith('allow', name) ? 'allowed' : 'asks' }
    );
  };
}

/**
 * Converts a Grok permission rule, `MCPTool(PATTERN)` or `mcp__SERVER__TOOL`, to a wildcard pattern for `SERVER__TOOL`.
 */
function patternOf(rule: string): string | undefined {
  if (rule === '*' || rule === 'MCPTool') return '*';
  if (!rule.startsWith('mcp__')) return /^MCPTool\((.*)\)$/.exec(rule)?.[1];
  const rest = rule.slice('mcp__'.length);
  return rest === '*' || rest.includes('__') ? rest : `${rest}__*`;
}
