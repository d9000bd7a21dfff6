import type { Edit } from '../../../../model/edit.ts';
import { isList, itemsAt, textAt, valueAt, type Json } from '../../../../model/json.ts';
import { BUILT_IN_TOOLS } from '../../../../model/of-studio/tools.ts';
import { YAML } from '../../../../model/syntax.ts';
import { variable } from '../../../../platform/host.ts';
import { skillsIn } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import { fieldsOf, pathOf } from '../../../resolving/definitions.ts';
import type { Server } from '../../../resolving/server.ts';
import { settingsAt } from '../../../settings/layers.ts';
import { removableRule } from '../../../settings/rule-lists.ts';
import type { ToolAccess, ToolUse } from '../../../tool-use.ts';
import { configDir, settingsOf, userSource } from './files.ts';

const MODE = 'GOOSE_MODE';
const AVAILABLE = 'available_tools';
const PERMISSIONS_FILE = 'permission.yaml';

/** Goose's saved permissions: three lists of tool names. Goose ignores the whole file if one list is missing. */
type Permissions = Readonly<Record<'always_allow' | 'ask_before' | 'never_allow', readonly Json[]>>;

export const gooseToolUse: ToolUse = {
  callLimit: { defaults: 300_000, setting: { key: 'timeout', unitMs: 1000 }, knownBy: 'read' },
  access(reader, server) {
    const permissionFor = accessByPermissions(reader, server);
    return (tool) => hiddenByAvailableTools(server, tool.name) ?? permissionFor(tool.name);
  },
  preApproval,
  skillFolders: ({ host }, folder) =>
    skillsIn(host, ['.agents', configDir(host), '.claude'], folder, ['.agents', '.goose', '.claude']),
};

function hiddenByAvailableTools(server: Server, tool: string): ToolAccess | undefined {
  const available = fieldsOf(server)[AVAILABLE];
  const definition = server.definitions.findLast((each) => AVAILABLE in fieldsOf(each));
  if (!definition || !isList(available) || available.length === 0 || available.includes(tool)) return undefined;
  return {
    verdict: 'hidden',
    rule: removableRule({ target: definition.source.target, path: [...pathOf(definition), AVAILABLE] }),
  };
}

function accessByPermissions(reader: Reader, server: Server): (tool: string) => ToolAccess {
  const { value, file } = modeOf(reader);
  if (value === 'chat') return () => ({ verdict: 'refused', rule: { file, key: MODE, value, unconfirmed: true } });
  if (!asksFirst(reader)) return () => ({ verdict: 'allowed' });
  const saved = savedPermissions(reader);
  const prefix = toolPrefix(server);
  const lift = permissionEdits(reader, {
    ...saved,
    never_allow: saved.never_allow.filter((name) => !hasPrefix(name, prefix)),
  });
  const rule = { file: userSource(reader.host, PERMISSIONS_FILE).target.file, key: 'user.never_allow', lift };
  return (tool) => {
    if (saved.always_allow.includes(prefix + tool)) return { verdict: 'allowed' };
    const isRefused = saved.never_allow.includes(prefix + tool) && !saved.ask_before.includes(prefix + tool);
    return isRefused ? { verdict: 'refused', rule } : { verdict: 'asks' };
  };
}

function preApproval(reader: Reader, server: Server): Edit[] {
  const saved = savedPermissions(reader);
  const prefix = toolPrefix(server);
  // Make no edit if Goose already runs tools without asking. Make none either if the user has denied a Studio tool,
  // because pre-approval is meant to allow all of Studio's tools.
  if (!asksFirst(reader) || saved.never_allow.some((name) => hasPrefix(name, prefix))) return [];
  const decided = new Set(Object.values(saved).flat());
  const added = BUILT_IN_TOOLS.map(({ name }) => prefix + name).filter((name) => !decided.has(name));
  if (added.length === 0) return [];
  return permissionEdits(reader, { ...saved, always_allow: [...saved.always_allow, ...added] }) ?? [];
}

function modeOf(reader: Reader): { value?: Json; file?: string } {
  const value = variable(reader.host, MODE);
  if (value !== undefined) return { value };
  const setting = settingsAt(settingsOf(reader), MODE).findLast((each) => typeof each.value === 'string');
  return { value: setting?.value, file: setting?.target.file };
}

/** Whether Goose asks the user before a tool call. In its default mode, `auto`, Goose runs every tool unasked. */
function asksFirst(reader: Reader): boolean {
  return ['approve', 'smart_approve'].some((mode) => mode === modeOf(reader).value);
}

function toolPrefix({ raw, name }: Server): string {
  const key = (textAt(raw, ['name']) ?? name).replace(/\s/g, '').replace(/[^\w-]/gu, '_');
  return `${key.toLowerCase()}__`;
}

function hasPrefix(item: Json, prefix: string): boolean {
  return typeof item === 'string' && item.startsWith(prefix);
}

function savedPermissions({ host, settings }: Reader): Permissions {
  const root = settings(userSource(host, PERMISSIONS_FILE).target.file, YAML);
  const list = (name: keyof Permissions): readonly Json[] => itemsAt(root, ['user', name]);
  return { always_allow: list('always_allow'), ask_before: list('ask_before'), never_allow: list('never_allow') };
}

/** Returns edits that write `saved` to Goose's permissions file, or undefined if that file is malformed. */
function permissionEdits({ host, document, settings }: Reader, saved: Permissions): Edit[] | undefined {
  const { target } = userSource(host, PERMISSIONS_FILE);
  const areLists = Object.keys(saved).every((list) =>
    isList(valueAt(settings(target.file, YAML), ['user', list]) ?? []),
  );
  if (document(target.file, YAML).kind === 'damaged' || !areLists) return undefined;
  return Object.entries(saved).map(([list, value]) => ({ kind: 'set', target, path: ['user', list], value }));
}
