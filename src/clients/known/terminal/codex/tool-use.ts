import type { Edit } from '../../../../model/edit.ts';
import { stringsAt, valueAt, type KeyPath } from '../../../../model/json.ts';
import { repositoryFolders, skillsIn } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import { pathOf } from '../../../resolving/definitions.ts';
import type { Server } from '../../../resolving/server.ts';
import { strongestAt, type Setting } from '../../../settings/layers.ts';
import { removableRule } from '../../../settings/rule-lists.ts';
import { isWritable } from '../../../source.ts';
import type { AccessByTool, ToolUse } from '../../../tool-use.ts';
import { settingsOf, userDir } from './files.ts';

const DEFAULT_MODE = 'default_tools_approval_mode';
/** The ways Codex can offer a tool to a model. The setting `omit_tools_from` must list all three to hide a tool. */
const SURFACES = ['direct', 'deferred', 'code_mode'];

export const codexToolUse: ToolUse = {
  passedJob: ['relay'],
  // Codex cuts tool results at 12,000 bytes for a model that it does not know, and at 40,000 for its own models.
  resultLimit: { bytes: 12_000, rest: 'lost', shows: 'both-ends', knownBy: 'measured' },
  callLimit: { defaults: 300_000, setting: { key: 'tool_timeout_sec', unitMs: 1000 }, knownBy: 'measured' },
  // Raise Codex's wait for MCP servers to start from 1 s to 15 s. We avoid 0 (no limit), as a stalled server would
  // delay the first prompt until it timed out. We also avoid `required` in Studio's server entry, as Codex would then
  // stop whenever the entry's command is missing.
  startWait: { key: 'mcp_optional_startup_grace_ms', ms: 15_000, settingsOf },
  access,
  preApproval,
  skillFolders: ({ host }, folder) =>
    skillsIn(host, ['.agents', userDir(host)], repositoryFolders(host, folder), ['.agents', '.codex']),
};

function access(reader: Reader, server: Server, folder?: string): AccessByTool {
  const setting = (...keys: string[]): Setting | undefined => serverSetting(reader, server, keys, folder);
  const enabled = setting('enabled_tools');
  const disabled = setting('disabled_tools');
  const omitted = setting('omit_tools_from');
  const perTool = setting('tools');
  const defaultMode = setting(DEFAULT_MODE);
  const lists = ({ value }: Setting, name: string): boolean => stringsAt(value, []).includes(name);
  const policy = strongestAt(settingsOf(reader, folder), 'approval_policy');
  const neverAsks = policy?.value === 'never';
  const allowsAll = neverAsks && hasFullAccess(reader, folder);

  return ({ name, readOnly }) => {
    if (omitted && SURFACES.every((each) => lists(omitted, each)))
      return { verdict: 'hidden', rule: removableRule(omitted) };
    if (enabled && !lists(enabled, name)) return { verdict: 'hidden', rule: removableRule(enabled) };
    if (disabled && lists(disabled, name)) return { verdict: 'hidden', rule: removableRule(disabled) };

    const own = perTool && setting('tools', name, 'approval_mode');
    const mode = (own ?? defaultMode)?.value;
    if (allowsAll || mode === 'approve' || (readOnly && mode !== 'prompt')) return { verdict: 'allowed' };
    if (!neverAsks) return { verdict: 'asks' };
    if (own) return { verdict: 'refused', rule: removableRule(own) };
    const lift = preApproval(reader, server, folder);
    const rule = { file: policy.target.file, key: 'approval_policy', value: 'never' };
    return { verdict: 'refused', rule: lift.length > 0 ? { ...rule, lift } : rule };
  };
}

function hasFullAccess(reader: Reader, folder?: string): boolean {
  const profile = strongestAt(settingsOf(reader, folder), 'default_permissions')?.value;
  if (profile !== undefined) return profile === ':danger-full-access';
  return strongestAt(settingsOf(reader, folder), 'sandbox_mode')?.value === 'danger-full-access';
}

function preApproval(reader: Reader, server: Server, folder?: string): Edit[] {
  const present = serverSetting(reader, server, [DEFAULT_MODE], folder);
  const definition = server.definitions.find(({ source }) => isWritable(source));
  const place =
    present ?? (definition && { target: definition.source.target, path: [...pathOf(definition), DEFAULT_MODE] });
  if (!place || present?.value === 'approve' || !isWritable(place)) return [];
  return [{ kind: 'set', target: place.target, path: place.path, value: 'approve' }];
}

function serverSetting(reader: Reader, server: Server, keys: KeyPath, folder?: string): Setting | undefined {
  const { plugin } = server.top.source;
  if (plugin !== undefined) {
    const own = strongestAt(settingsOf(reader, folder), ['plugins', plugin, 'mcp_servers', server.name, ...keys]);
    if (own) return own;
  }
  const definition = server.definitions.findLast(({ raw }) => valueAt(raw, keys) !== undefined);
  if (!definition) return undefined;
  const path = [...pathOf(definition), ...keys];
  return { target: definition.source.target, path, value: valueAt(definition.raw, keys) ?? null };
}
