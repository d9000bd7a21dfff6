import { isList } from '../../model/json.ts';
import { fieldsOf, pathOf } from '../resolving/definitions.ts';
import type { Server } from '../resolving/server.ts';
import { removableRule } from '../settings/rule-lists.ts';
import type { ToolAccess } from '../tool-use.ts';

export interface EntryFilter {
  readonly include: string;
  readonly exclude: string;
  /** Whether an `item` of a server entry's `include` list matches `tool`. The `exclude` list needs exact names. */
  readonly includes: (item: string, tool: string) => boolean;
}

export const GEMINI_FILTER: EntryFilter = {
  include: 'includeTools',
  exclude: 'excludeTools',
  includes: (item, tool) => item === tool || item.startsWith(`${tool}(`),
};

/**
 * Finds the include or exclude list in a server's config entry that hides `tool`. Do not use this for a client that
 * merges a server's entries from several files.
 */
export function hiddenByEntry(
  server: Server,
  filter: Pick<EntryFilter, 'exclude'> & Partial<EntryFilter>,
  tool: string,
): ToolAccess | undefined {
  const { include = '', exclude, includes = Object.is } = filter;
  const { [include]: included, [exclude]: excluded } = fieldsOf(server);
  const hiddenBy = (key: string, value?: string): ToolAccess => ({
    verdict: 'hidden',
    rule: { ...removableRule({ target: server.top.source.target, path: [...pathOf(server.top), key] }), value },
  });
  if (isList(included) && !included.some((item) => typeof item === 'string' && includes(item, tool))) {
    return hiddenBy(include);
  }
  if (!isList(excluded) || !excluded.includes(tool)) return undefined;
  // Our fix deletes the whole exclude list. If the list has other items, report the list and not just this tool.
  return hiddenBy(exclude, excluded.length === 1 ? tool : undefined);
}
