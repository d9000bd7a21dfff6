import { isObject, itemsAt, stringsAt, type JsonObject } from '../../../../model/json.ts';
import { YAML } from '../../../../model/syntax.ts';
import type { Reader } from '../../../reading/reader.ts';
import { matchesWildcard } from '../../../reading/wildcard.ts';
import type { ToolAccess } from '../../../tool-use.ts';

/**
 * Reads the rules in Kiro's `permissions.yaml` (kiro.dev/docs/permissions), which name a tool as `SERVER/TOOL`. A deny
 * rule beats an ask rule, which beats an allow rule. The result is undefined for a tool that no rule covers.
 */
export function accessByPermissions(
  reader: Reader,
  file: string,
  server: string,
): (tool: string) => ToolAccess | undefined {
  const rules = itemsAt(reader.settings(file, YAML), ['rules'])
    .filter(isObject)
    .filter(({ capability }) => capability === 'mcp' || capability === 'all');

  return (tool) => {
    const fits = (pattern: string): boolean => matchesWildcard(pattern, `${server}/${tool}`);
    const covering = rules.filter((rule) => patternsOf(rule).some(fits) && !stringsAt(rule, ['exclude']).some(fits));
    const [deny, ask, allow] = ['deny', 'ask', 'allow'].map((name) => covering.find(({ effect }) => effect === name));
    if (!deny) return ask ? { verdict: 'asks' } : allow && { verdict: 'allowed' };
    // We offer no fix: removing the deny rule would rewrite the whole YAML list, and lose the user's comments in it.
    return { verdict: 'refused', rule: { file, key: 'rules', value: patternsOf(deny).find(fits) } };
  };
}

function patternsOf(rule: JsonObject): string[] {
  return rule.match === undefined ? ['*'] : stringsAt(rule, ['match']);
}
