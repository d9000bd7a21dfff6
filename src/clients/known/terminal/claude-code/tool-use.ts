import type { Edit } from '../../../../model/edit.ts';
import { isList, itemsAt, valueAt } from '../../../../model/json.ts';
import { variable } from '../../../../platform/host.ts';
import { repositoryFolders, skillsIn } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import { matchesWildcard } from '../../../reading/wildcard.ts';
import type { Server } from '../../../resolving/server.ts';
import { locationOf, strongestAt, type Layer, type Setting } from '../../../settings/layers.ts';
import { permissionLists, prefixedRules, ruleFinder, type RuleList } from '../../../settings/rule-lists.ts';
import { isEditable, readSideFile } from '../../../settings/side-file.ts';
import type { AccessByTool, ToolRule, ToolUse } from '../../../tool-use.ts';
import { configDir, projectRecord } from './files.ts';
import { environment, isManaged, settingsFiles, settingsOf } from './settings.ts';

const DEFAULT_TIMEOUTS_MS = { http: 60_000, stdio: 1_800_000 };
/** How long, in ms, Claude Code waits for a tool call that reports no progress. Studio never reports progress. */
const IDLE_TIMEOUTS_MS = { http: 300_000, stdio: 1_800_000 };
const MAX_TIMEOUT_MS = 100_000_000;
const MIN_TIMEOUT_MS = 1000;
/** Claude Code loads no MCP server at all if either of these environment variables is on. */
const NO_SERVER_VARIABLES = ['CLAUDE_CODE_SAFE_MODE', 'CLAUDE_CODE_SIMPLE'];

export const claudeCodeToolUse: ToolUse = {
  passedJob: ['http', 'relay'],
  resultLimit: { characters: 50_000, tokens: 25_000, rest: 'in-file', shows: 'preview', knownBy: 'measured' },
  callLimit: {
    defaults: DEFAULT_TIMEOUTS_MS,
    setting: { key: 'timeout', unitMs: 1 },
    configured: configuredTimeout,
    knownBy: 'measured',
  },
  access,
  preApproval,
  skillFolders: ({ host }, folder) => skillsIn(host, [configDir(host)], repositoryFolders(host, folder), ['.claude']),
};

function configuredTimeout(reader: Reader, { raw, entry }: Server, folder?: string): number {
  const own = valueAt(raw, ['timeout']);
  if (typeof own === 'number' && own >= MIN_TIMEOUT_MS) return own;

  const host = { ...reader.host, env: environment(reader, folder) };
  const transport = entry.kind === 'http' && !entry.wrapper ? 'http' : 'stdio';
  const total = Number(variable(host, 'MCP_TOOL_TIMEOUT'));
  const idle = Number(variable(host, 'CLAUDE_CODE_MCP_TOOL_IDLE_TIMEOUT'));
  const unset = transport === 'http' ? DEFAULT_TIMEOUTS_MS.http : MAX_TIMEOUT_MS;
  return Math.min(
    total > 0 ? Math.max(total, MIN_TIMEOUT_MS) : unset,
    idle >= 0 ? idle || MAX_TIMEOUT_MS : IDLE_TIMEOUTS_MS[transport],
  );
}

/** Applies Claude Code's permission lists, from all settings files together: deny beats ask, and ask beats allow. */
function access(reader: Reader, server: Server, folder?: string): AccessByTool {
  const host = { ...reader.host, env: environment(reader, folder) };
  const noServerVariable = NO_SERVER_VARIABLES.find((name) => /^(?:1|true|yes|on)$/i.test(variable(host, name) ?? ''));
  if (noServerVariable) return () => ({ verdict: 'hidden', rule: { key: noServerVariable } });

  const prefix = `mcp__${nameInRules(server)}`;
  const { isOursAlone } = prefixedRules(nameInRules(server));
  const all = settingsOf(reader, folder);
  const layers = obeysOnlyManagedRules(all) ? all.filter(isManaged) : all;
  const isTrusted = folder !== undefined && projectRecord(reader, folder).hasTrustDialogAccepted === true;
  const modeSetting = strongestAt(all, 'permissions.defaultMode');
  const mode = modeSetting?.value;
  const approval = mode === 'dontAsk' ? preApproval(reader, server, folder) : [];

  // Until a project is trusted, its shared settings can deny a tool but cannot allow one.
  const lists = permissionLists(layers).filter(
    ({ verdict, target }) => verdict !== 'allowed' || isTrusted || target.scope !== 'project',
  );
  const findRule = ruleFinder(lists, (rule, tool, list) => matches(rule, list, prefix, tool));
  const describe = ({ list, rule }: { list: RuleList; rule: string }): ToolRule => ({
    ...locationOf(list),
    value: rule,
    lift: isOursAlone(rule) ? withoutRule(reader, list, rule) : undefined,
  });

  return ({ name }) => {
    const found = findRule(name);
    if (found?.list.verdict === 'refused') return { verdict: 'hidden', rule: describe(found) };
    if (found ? found.list.verdict === 'allowed' : mode === 'bypassPermissions') return { verdict: 'allowed' };
    if (mode !== 'dontAsk') return { verdict: 'asks' };
    const rule = {
      file: modeSetting?.target.file,
      key: 'permissions.defaultMode',
      value: mode,
      ...(approval.length > 0 && { lift: approval }),
    };
    return { verdict: 'refused', rule: found ? describe(found) : rule };
  };
}

function preApproval(reader: Reader, server: Server, folder?: string): Edit[] {
  const [user] = settingsFiles(reader);
  const path = ['permissions', 'allow'];
  const rules = itemsAt(readSideFile(reader, user), path);
  const prefix = `mcp__${nameInRules(server)}`;
  const isManagedOnly = obeysOnlyManagedRules(settingsOf(reader, folder));
  if (isManagedOnly || rules.includes(prefix) || rules.includes(`${prefix}__*`) || !isEditable(reader, user)) return [];
  return [{ kind: 'set', target: user.target, path, value: [...rules, prefix] }];
}

export function nameInRules({ name, top }: Server): string {
  const { plugin } = top.source;
  return (plugin === undefined ? name : `plugin:${plugin}:${name}`).replace(/[^\w-]/g, '_');
}

/** Whether a Claude Code permission rule matches a tool. An allow rule cannot use `*` for the server's name. */
function matches(rule: string, { verdict }: RuleList, prefix: string, tool: string): boolean {
  if (rule === prefix) return true;
  if (verdict === 'allowed' && !rule.startsWith(`${prefix}__`)) return false;
  return matchesWildcard(rule, `${prefix}__${tool}`);
}

function obeysOnlyManagedRules(layers: readonly Layer[]): boolean {
  return layers.some((layer) => isManaged(layer) && layer.config.allowManagedPermissionRulesOnly === true);
}

function withoutRule(reader: Reader, { target, path, value }: Setting, rule: string): Edit[] | undefined {
  if (!isList(value) || !isEditable(reader, { target, whenFaulty: 'ignored' })) return undefined;
  return [{ kind: 'set', target, path, value: value.filter((each) => each !== rule) }];
}
