import type { Edit } from '../../model/edit.ts';
import { isList, stringsAt, valueAt, type KeyPath } from '../../model/json.ts';
import type { Host } from '../../platform/host.ts';
import type { Reader } from '../reading/reader.ts';
import type { Server } from '../resolving/server.ts';
import { isWritable, type Source } from '../source.ts';
import type { ToolAccess, ToolRule } from '../tool-use.ts';
import { locationOf, settingsAt, type Layer, type Setting } from './layers.ts';

export type RuleList = Setting & { readonly verdict: ToolAccess['verdict'] };

export interface RuleMatcher {
  readonly matches: (rule: string, tool: string) => boolean;
  /** Whether the rule covers only Studio's server, so that removing the rule affects no other server. */
  readonly isOursAlone: (rule: string) => boolean;
  /** Picks which rule to report when several match a tool: the lowest rank wins, and on a tie the first rule. */
  readonly rank?: (rule: string) => number;
}

type ListKeys = Partial<Record<'deny' | 'ask' | 'allow', readonly string[]>>;

/**
 * Returns the tool permission lists of all settings files, in priority order: deny, ask, allow. They are read from
 * `permissions.deny` and so on, unless `keys` gives other key paths.
 */
export function permissionLists(layers: readonly Layer[], keys: ListKeys = {}): RuleList[] {
  const lists = (name: keyof ListKeys, verdict: RuleList['verdict']): RuleList[] =>
    (keys[name] ?? [`permissions.${name}`]).flatMap((key) => listsAt(layers, key, verdict));
  return [...lists('deny', 'refused'), ...lists('ask', 'asks'), ...lists('allow', 'allowed')];
}

export function listsAt(layers: readonly Layer[], key: string | KeyPath, verdict: RuleList['verdict']): RuleList[] {
  return settingsAt(layers, key).map((setting) => ({ ...setting, verdict }));
}

/** Returns a function that finds the first permission rule that matches a tool, searching `lists` in order. */
export function ruleFinder(
  lists: readonly RuleList[],
  matches: (rule: string, tool: string, list: RuleList) => boolean,
  rank: RuleMatcher['rank'] = () => 0,
): (tool: string) => { list: RuleList; rule: string } | undefined {
  const rules = lists.flatMap((list) =>
    stringsAt(list.value, [])
      .sort((a, b) => rank(a) - rank(b))
      .map((rule) => ({ list, rule })),
  );
  return (tool) => rules.find(({ list, rule }) => matches(rule, tool, list));
}

export function accessByLists(
  lists: readonly RuleList[],
  { matches, isOursAlone, rank }: RuleMatcher,
): (tool: string) => ToolAccess | undefined {
  const findRule = ruleFinder(lists, matches, rank);
  return (tool) => {
    const found = findRule(tool);
    if (!found) return undefined;
    const { target, path, value, verdict } = found.list;
    if (verdict === 'allowed' || verdict === 'asks') return { verdict };
    const rest = [value].flat().filter((item) => typeof item !== 'string' || !isOursAlone(item));
    const canLift = isOursAlone(found.rule) && isWritable({ target });
    const lift = canLift ? [{ kind: 'set', target, path, value: rest } as const] : undefined;
    return { verdict, rule: { ...locationOf(found.list), value: found.rule, lift } };
  };
}

export function asUnconfirmed(access: ToolAccess): ToolAccess {
  return 'rule' in access ? { ...access, rule: { ...access.rule, unconfirmed: true } } : access;
}

export function removableRule(setting: Pick<Setting, 'target' | 'path'>): ToolRule {
  const { target, path } = setting;
  return { ...locationOf(setting), lift: isWritable(setting) ? [{ kind: 'remove', target, path }] : undefined };
}

export function addRuleEdits(reader: Reader, target: Source['target'], path: KeyPath, rule: string): Edit[] {
  if (reader.document(target.file, target.syntax).kind === 'damaged') return [];
  const items = valueAt(reader.config(target), path) ?? [];
  if (!isList(items) || items.includes(rule)) return [];
  return [{ kind: 'set', target, path, value: [...items, rule] }];
}

export function preApprovalIn(settingsFile: (host: Host) => Source): (reader: Reader, server: Server) => Edit[] {
  return (reader, { name }) =>
    addRuleEdits(reader, settingsFile(reader.host).target, ['permissions', 'allow'], `mcp__${name}`);
}

export function prefixedRules(server: string): RuleMatcher {
  const prefix = `mcp__${server}`;
  const isOursAlone = (rule: string): boolean => rule === prefix || rule.startsWith(`${prefix}__`);
  return {
    isOursAlone,
    matches(rule, tool) {
      const name = `${prefix}__${tool}`;
      return rule === prefix || rule === name || (/^mcp__[^*]*\*$/.test(rule) && name.startsWith(rule.slice(0, -1)));
    },
  };
}
