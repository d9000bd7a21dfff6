import type { Edit } from '../../../../model/edit.ts';
import { stringsAt, valueAt, type Json, type KeyPath } from '../../../../model/json.ts';
import type { StudioTool } from '../../../../model/of-studio/tools.ts';
import { repositoryOf } from '../../../../platform/git.ts';
import { inHome, pathsOf } from '../../../../platform/paths.ts';
import { foldersDownFrom } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import { pathOf } from '../../../resolving/definitions.ts';
import type { Server } from '../../../resolving/server.ts';
import { isWritable, type Source } from '../../../source.ts';
import type { ToolAccess, ToolRule, ToolUse } from '../../../tool-use.ts';
import { codexHome, settingOf } from './files.ts';

const DEFAULT_MODE = 'default_tools_approval_mode';
/** The ways in which Codex can offer a tool. Which of them it uses depends on the model. */
const SURFACES = ['direct', 'deferred', 'code_mode'];

/** One of a server's settings, and where it is written. */
interface ServerSetting {
  readonly value: Json;
  readonly source: Source;
  readonly path: KeyPath;
}

export const codexToolUse: ToolUse = {
  callLimit: {
    defaults: { http: 300_000, stdio: 300_000 },
    setting: { key: 'tool_timeout_sec', unitMs: 1000 },
    knownBy: 'measured',
  },
  access,
  preApproval,
  skillFolders({ host }, folder) {
    const above = folder === undefined ? [] : foldersDownFrom(host, repositoryOf(host, folder)?.root ?? folder, folder);
    const paths = pathsOf(host);
    return [
      inHome(host, '.agents', 'skills'),
      paths.join(codexHome(host), 'skills'),
      ...above.flatMap((each) => [paths.join(each, '.agents', 'skills'), paths.join(each, '.codex', 'skills')]),
    ];
  },
};

/** Names are matched exactly, and a stronger file's list replaces a weaker one's. */
function access(reader: Reader, server: Server, folder?: string): (tool: StudioTool) => ToolAccess {
  const setting = (...keys: string[]): ServerSetting | undefined => serverSetting(reader, server, keys, folder);
  const [enabled, disabled, omitted] = ['enabled_tools', 'disabled_tools', 'omit_tools_from'].map((key) =>
    setting(key),
  );
  const [ofTools, defaultMode] = [setting('tools'), setting(DEFAULT_MODE)];
  const holds = ({ value }: ServerSetting, name: string): boolean => stringsAt(value, []).includes(name);
  const policy = settingOf(reader, ['approval_policy'], folder);
  const neverAsks = policy?.value === 'never';
  const allowsAll = neverAsks && hasFullAccess(reader, folder);

  return ({ name, readOnly }) => {
    if (omitted && SURFACES.every((each) => holds(omitted, each))) return { verdict: 'hidden', rule: ruleOf(omitted) };
    if (enabled && !holds(enabled, name)) return { verdict: 'hidden', rule: ruleOf(enabled) };
    if (disabled && holds(disabled, name)) return { verdict: 'hidden', rule: ruleOf(disabled) };

    const own = ofTools && setting('tools', name, 'approval_mode');
    const mode = (own ?? defaultMode)?.value;
    if (allowsAll || mode === 'approve' || (readOnly && mode !== 'prompt')) return { verdict: 'allowed' };
    if (!neverAsks) return { verdict: 'asks' };
    if (own) return { verdict: 'refused', rule: ruleOf(own) };
    const lift = preApproval(reader, server, folder);
    const rule = { file: policy.source.target.file, key: 'approval_policy', value: 'never' };
    return { verdict: 'refused', rule: lift.length > 0 ? { ...rule, lift } : rule };
  };
}

function hasFullAccess(reader: Reader, folder?: string): boolean {
  const profile = settingOf(reader, ['default_permissions'], folder)?.value;
  if (profile !== undefined) return profile === ':danger-full-access';
  return settingOf(reader, ['sandbox_mode'], folder)?.value === 'danger-full-access';
}

function preApproval(reader: Reader, server: Server, folder?: string): Edit[] {
  const present = serverSetting(reader, server, [DEFAULT_MODE], folder);
  const layer = server.layers.find(({ source }) => isWritable(source));
  const place = present ?? (layer && { source: layer.source, path: [...pathOf(layer), DEFAULT_MODE] });
  if (!place || present?.value === 'approve' || !isWritable(place.source)) return [];
  return [{ kind: 'set', target: place.source.target, path: place.path, value: 'approve' }];
}

/** The author's settings for a plugin's server are kept under that plugin, and beat the plugin's own. */
function serverSetting(reader: Reader, server: Server, keys: KeyPath, folder?: string): ServerSetting | undefined {
  const { plugin } = server.top.source;
  if (plugin !== undefined) {
    const path = ['plugins', plugin, 'mcp_servers', server.name, ...keys];
    const own = settingOf(reader, path, folder);
    if (own) return { ...own, path };
  }
  const layer = server.layers.findLast(({ raw }) => valueAt(raw, keys) !== undefined);
  return layer && { value: valueAt(layer.raw, keys) ?? null, source: layer.source, path: [...pathOf(layer), ...keys] };
}

/** The setting is this server's alone, so lifting it is removing it. */
function ruleOf({ source, path }: ServerSetting): ToolRule {
  const lift: Edit[] | undefined = isWritable(source) ? [{ kind: 'remove', target: source.target, path }] : undefined;
  return { file: source.target.file, key: path.join('.'), lift };
}
