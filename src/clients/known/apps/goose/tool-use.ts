import type { Edit } from '../../../../model/edit.ts';
import { isList, stringsAt, textAt, type Json } from '../../../../model/json.ts';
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
const PERMISSIONS = 'permission.yaml';

/** Goose's saved permissions: three lists of tool names. Goose ignores the whole file if one list is missing. */
type Answers = Readonly<Record<'always_allow' | 'ask_before' | 'never_allow', readonly string[]>>;

export const gooseToolUse: ToolUse = {
  callLimit: {
    defaults: { http: 300_000, stdio: 300_000 },
    setting: { key: 'timeout', unitMs: 1000 },
    knownBy: 'read',
  },
  access(reader, server) {
    const permissionFor = permissions(reader, server);
    return (tool) => hidden(server, tool.name) ?? permissionFor(tool.name);
  },
  preApproval(reader, server) {
    const answers = answersOf(reader);
    // Do not offer to approve Studio's tools if the author has denied one of them: that one would stay blocked.
    if (!asksFirst(reader) || answers.never_allow.some((name) => name.startsWith(prefixOf(server)))) return [];
    const answered = new Set(Object.values(answers).flat());
    const added = BUILT_IN_TOOLS.map(({ name }) => prefixOf(server) + name).filter((name) => !answered.has(name));
    return added.length > 0
      ? withAnswers(reader, { ...answers, always_allow: [...answers.always_allow, ...added] })
      : [];
  },
  skillFolders: ({ host }, folder) =>
    skillsIn(host, ['.agents', configDir(host), '.claude'], folder, ['.agents', '.goose', '.claude']),
};

/** Reports a tool as hidden if the server's `available_tools` list omits it. Goose ignores an empty list. */
function hidden(server: Server, tool: string): ToolAccess | undefined {
  const available = fieldsOf(server)[AVAILABLE];
  const definition = server.definitions.findLast((each) => AVAILABLE in fieldsOf(each));
  if (!definition || !isList(available) || available.length === 0 || available.includes(tool)) return undefined;
  return {
    verdict: 'hidden',
    rule: removableRule({ target: definition.source.target, path: [...pathOf(definition), AVAILABLE] }),
  };
}

function permissions(reader: Reader, server: Server): (tool: string) => ToolAccess {
  const { value, file } = modeOf(reader);
  if (value === 'chat') return () => ({ verdict: 'refused', rule: { file, key: MODE, value, unconfirmed: true } });
  if (!asksFirst(reader)) return () => ({ verdict: 'allowed' });
  const answers = answersOf(reader);
  const prefix = prefixOf(server);
  const lift = withAnswers(reader, {
    ...answers,
    never_allow: answers.never_allow.filter((name) => !name.startsWith(prefix)),
  });
  const rule = { file: userSource(reader.host, PERMISSIONS).target.file, key: 'user.never_allow', lift };
  return (tool) => {
    if (answers.always_allow.includes(prefix + tool)) return { verdict: 'allowed' };
    const isRefused = answers.never_allow.includes(prefix + tool) && !answers.ask_before.includes(prefix + tool);
    return isRefused ? { verdict: 'refused', rule } : { verdict: 'asks' };
  };
}

function modeOf(reader: Reader): { value?: Json; file?: string } {
  const value = variable(reader.host, MODE);
  if (value !== undefined) return { value };
  const setting = settingsAt(settingsOf(reader), MODE).findLast((each) => typeof each.value === 'string');
  return { value: setting?.value, file: setting?.target.file };
}

/** Whether Goose asks before a call. In its default mode, `auto`, Goose runs every tool. */
function asksFirst(reader: Reader): boolean {
  return ['approve', 'smart_approve'].some((mode) => mode === modeOf(reader).value);
}

/** The prefix of a server's tool names in Goose, which comes from the `name` inside the server's entry. */
function prefixOf({ raw, name }: Server): string {
  const key = (textAt(raw, ['name']) ?? name).replace(/\s/g, '').replace(/[^\w-]/gu, '_');
  return `${key.toLowerCase()}__`;
}

function answersOf({ host, settings }: Reader): Answers {
  const root = settings(userSource(host, PERMISSIONS).target.file, YAML);
  const list = (name: keyof Answers): string[] => stringsAt(root, ['user', name]);
  return { always_allow: list('always_allow'), ask_before: list('ask_before'), never_allow: list('never_allow') };
}

function withAnswers({ host, document }: Reader, answers: Answers): Edit[] {
  const { target } = userSource(host, PERMISSIONS);
  if (document(target.file, YAML).kind === 'damaged') return [];
  return Object.entries(answers).map(([list, value]) => ({ kind: 'set', target, path: ['user', list], value }));
}
