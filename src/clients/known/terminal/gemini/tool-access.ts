import type { Edit } from '../../../../model/edit.ts';
import { isList, itemsAt, stringsAt, valueAt, type Json } from '../../../../model/json.ts';
import type { StudioTool } from '../../../../model/of-studio/tools.ts';
import type { Reader } from '../../../reading/reader.ts';
import { fieldsOf, pathOf } from '../../../resolving/definitions.ts';
import type { Server } from '../../../resolving/server.ts';
import { settingsAt, strongestAt, type Setting } from '../../../settings/layers.ts';
import { isWritable } from '../../../source.ts';
import type { AccessByTool, ToolAccess, ToolRule } from '../../../tool-use.ts';
import { GEMINI_FILTER, hiddenByEntry } from '../../../tools/entry-filter.ts';
import { activeExtensions } from './extensions.ts';
import { policiesOf, TIERS, type Policy } from './policies.ts';
import { settingsOf } from './settings.ts';

interface Rule {
  readonly priority: number;
  readonly matches: (tool: StudioTool) => boolean;
  readonly access: ToolAccess;
}

export function toolPrefix(server: string): string {
  return `mcp_${server}_`.replace(/[^\w.:-]/g, '_');
}

export function toolAccess(reader: Reader, server: Server, folder?: string): AccessByTool {
  const rules = [
    ...exclusions(reader, server, folder),
    ...policiesOf(reader, folder).flatMap((policy) => ruleOfPolicy(policy, server.name)),
    ...rulesOfSettings(reader, server, folder),
  ].sort((a, b) => b.priority - a.priority);
  return (tool) =>
    hiddenByEntry(server, GEMINI_FILTER, tool.name) ??
    rules.find(({ matches }) => matches(tool))?.access ?? { verdict: 'asks' };
}

export function preApproval(reader: Reader, server: Server, folder?: string): Edit[] {
  const { source } = server.top;
  const mustAsk = stringsAt(strongestAt(settingsOf(reader, folder), 'tools.confirmationRequired')?.value, []);
  if (!isWritable(source) || mustAsk.some((pattern) => coversServer(pattern, server.name))) return [];
  return [{ kind: 'set', target: source.target, path: [...pathOf(server.top), 'trust'], value: true }];
}

function exclusions(reader: Reader, { name }: Server, folder?: string): Rule[] {
  const byName = (item: string, rule: ToolRule): Rule => ({
    priority: TIERS.admin + 1,
    matches: (tool) => item === tool.name || item === toolPrefix(name) + tool.name,
    access: { verdict: 'hidden', rule },
  });
  const ofSettings = settingsAt(settingsOf(reader, folder), 'tools.exclude').flatMap((setting) => {
    // Our fix keeps the `tools.exclude` items that lack this server's tool prefix, as they may apply to other servers.
    const others = itemsAt(setting.value, []).filter(
      (item) => typeof item !== 'string' || !item.startsWith(toolPrefix(name)),
    );
    return stringsAt(setting.value, []).flatMap((item): Rule[] => {
      const lift = others.includes(item) ? undefined : listEdit(setting, 'exclude', others);
      const rule = { file: setting.target.file, key: 'tools.exclude', value: item, lift };
      const matches = matcher(item, name);
      return [byName(item, rule), { priority: TIERS.user + 0.4, matches, access: { verdict: 'hidden', rule } }];
    });
  });
  const ofExtensions = activeExtensions(reader, folder).flatMap(({ file, manifest }) =>
    stringsAt(manifest, ['excludeTools']).map((value) => byName(value, { file, key: 'excludeTools', value })),
  );
  return [...ofSettings, ...ofExtensions];
}

function rulesOfSettings(reader: Reader, server: Server, folder?: string): Rule[] {
  const strongest = (...path: string[]): Setting | undefined => strongestAt(settingsOf(reader, folder), path);
  const listAt = (...path: string[]): string[] => stringsAt(strongest(...path)?.value, []);
  const rules = (priority: number, patterns: readonly string[], access: ToolAccess): Rule[] =>
    patterns.map((pattern) => ({ priority: TIERS.user + priority, matches: matcher(pattern, server.name), access }));
  const allowed = { verdict: 'allowed' } as const;
  const all = `mcp_${server.name}_*`;
  const isTrusted = Boolean(fieldsOf(server).trust);

  const core = strongest('tools', 'core');
  // Gemini CLI hides every tool that `tools.core` does not list. Listing a tool there also auto-approves it, so our fix
  // does that only for a trusted server. It adds an untrusted server's tools to `tools.confirmationRequired` instead.
  const key = isTrusted ? 'core' : 'confirmationRequired';
  const inCoreFile = core && valueAt(reader.config(core.target), ['tools', key]);
  const items = inCoreFile ?? listAt('tools', key);
  const lift =
    core && isList(items) && coversServer(all, server.name) ? listEdit(core, key, [...items, all]) : undefined;
  return [
    ...rules(0.35, listAt('tools', 'confirmationRequired'), { verdict: 'asks' }),
    ...rules(0.3, listAt('tools', 'allowed'), allowed),
    ...rules(0.25, listAt('tools', 'core'), allowed),
    ...(core
      ? rules(0.24, ['*'], { verdict: 'hidden', rule: { file: core.target.file, key: 'tools.core', lift } })
      : []),
    ...rules(0.2, isTrusted ? [all] : [], allowed),
    ...rules(0.1, listAt('mcp', 'allowed').includes(server.name) ? [all] : [], allowed),
  ];
}

function ruleOfPolicy(policy: Policy, server: string): Rule[] {
  const { mcpName, decision, toolAnnotations = {}, file } = policy;
  // A deny rule that depends on a call's arguments does not hide the tool.
  const isAboutArguments = (policy.argsPattern ?? policy.commandPrefix ?? policy.commandRegex) !== undefined;
  if (isAboutArguments && decision === 'deny') return [];
  const hasHints = ({ readOnly }: StudioTool): boolean =>
    Object.entries(toolAnnotations).every(([hint, value]) => hint === 'readOnlyHint' && value === readOnly);
  return [policy.toolName].flat().map((name) => {
    const pattern = mcpName ? `mcp_${mcpName}_${name}`.replace(/^mcp_\*_\*$/, 'mcp_*') : name;
    // Mark an administrator's rule as unconfirmed. Gemini CLI ignores such rules if their folder has the wrong owner or
    // permissions, which we do not check.
    const rule = { file, key: 'rule', value: pattern, unconfirmed: policy.tier === TIERS.admin };
    const priority = policy.tier + policy.priority / 1000;
    const matches = (tool: StudioTool): boolean => hasHints(tool) && matcher(pattern, server)(tool);
    if (decision === 'deny') return { priority, matches, access: { verdict: 'hidden', rule } };
    return { priority, matches, access: { verdict: decision === 'allow' && !isAboutArguments ? 'allowed' : 'asks' } };
  });
}

function matcher(pattern: string, server: string): (tool: StudioTool) => boolean {
  return ({ name }) => coversServer(pattern, server) || pattern === toolPrefix(server) + name;
}

/**
 * Whether a Gemini CLI tool pattern covers all of a server's tools. `*` and `mcp_*` do. `mcp_SERVER_*` does only if
 * Gemini CLI leaves the server's name unchanged in its tool names.
 */
function coversServer(pattern: string, server: string): boolean {
  return (
    pattern === '*' || pattern === 'mcp_*' || (pattern === `mcp_${server}_*` && pattern === `${toolPrefix(server)}*`)
  );
}

function listEdit({ target }: Setting, key: string, value: readonly Json[]): Edit[] | undefined {
  return isWritable({ target }) ? [{ kind: 'set', target, path: ['tools', key], value }] : undefined;
}
