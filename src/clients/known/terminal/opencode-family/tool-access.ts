import type { Edit } from '../../../../model/edit.ts';
import { isObject, objectAt } from '../../../../model/json.ts';
import type { Reader } from '../../../reading/reader.ts';
import { matchesWildcard } from '../../../reading/wildcard.ts';
import type { Server } from '../../../resolving/server.ts';
import { isWritable } from '../../../source.ts';
import type { AccessByTool } from '../../../tool-use.ts';
import { permissionsOf, type Permission, type PermissionRules } from './permissions.ts';

export function toolPrefix(server: string): string {
  return `${server.replace(/[^\w-]/g, '_')}_`;
}

export function toolAccess(
  reader: Reader,
  server: Server,
  folder: string | undefined,
  ofClient: PermissionRules,
): AccessByTool {
  const { shared, ofAgent } = permissionsOf(reader, folder, ofClient);
  const permissions = [...shared, ...ofAgent];
  const rules = permissions.flatMap((permission) =>
    Object.entries(isObject(permission.action) ? permission.action : { '*': permission.action }).map(
      ([argument, action]) => ({ permission, argument, action }),
    ),
  );
  const otherPrefixes = ofClient
    .layers(reader, folder)
    .flatMap(({ config }) => Object.keys({ ...objectAt(config, ['mcp']), ...objectAt(config, ['mcp', 'servers']) }))
    .filter((name) => name !== server.name)
    .map(toolPrefix);
  const prefix = toolPrefix(server.name);

  return (tool) => {
    const matching = rules.filter(({ permission }) => matchesWildcard(permission.pattern, prefix + tool.name, '?'));
    // The last matching rule wins. A rule may also have a pattern for the call's argument, such as `git *`. For an MCP
    // call, opencode uses the literal text `*` as the argument, so a pattern like that never matches.
    const deciding = matching.findLast(({ argument }) => matchesWildcard(argument, '*', '?'));
    if (!deciding) return { verdict: ofClient.byDefault };
    if (deciding.action !== 'deny') return { verdict: deciding.action === 'ask' ? 'asks' : 'allowed' };
    const { permission, argument } = deciding;
    const { target, table, pattern } = permission;
    const place = target.scope === 'environment' ? { key: target.file } : { file: target.file, key: table.join('.') };
    const peers = ofAgent.includes(permission) ? ofAgent : shared;
    return {
      verdict: deciding === matching.at(-1) && argument === '*' ? 'hidden' : 'refused',
      rule: { ...place, value: pattern, lift: unblockingEdits(permission, peers, prefix, otherPrefixes) },
    };
  };
}

/**
 * The edits that unblock Studio's tools. A blocking rule that covers only Studio is removed; a wider rule gets an
 * exception after it.
 */
function unblockingEdits(
  permission: Permission,
  peers: readonly Permission[],
  prefix: string,
  otherPrefixes: readonly string[],
): Edit[] | undefined {
  const { target, table, pattern } = permission;
  if (!isWritable(permission)) return undefined;
  const [literal = ''] = pattern.split(/[*?]/);
  const canMatch = (other: string): boolean => other.startsWith(literal) || literal.startsWith(other);
  if (literal.startsWith(prefix.slice(0, -1)) && !otherPrefixes.some(canMatch)) {
    return [{ kind: 'remove', target, path: [...table, pattern] }];
  }

  const exception = `${prefix}*`;
  // Offer no fix if a `narraleaf_*` rule already exists: it must come last to override the blocking rule, and we cannot
  // reorder rules. Also offer none if `narraleaf_*` would match another server's tools.
  if (peers.some((each) => each.pattern === exception) || otherPrefixes.some((other) => other.startsWith(prefix))) {
    return undefined;
  }
  if (table.at(-1) === 'tools') return [{ kind: 'set', target, path: [...table, exception], value: true }];
  // Add an `ask` rule if the user has restricted any Studio tool, since an `allow` rule would lift that restriction.
  const value = peers.some((each) => each.pattern.startsWith(prefix) && each.action !== 'allow') ? 'ask' : 'allow';
  if (permission.isShorthand) return [{ kind: 'set', target, path: table, value: { '*': 'deny', [exception]: value } }];
  return [{ kind: 'set', target, path: [...table, exception], value }];
}
