import * as v from 'valibot';
import { isObject, type Json, type JsonObject, type KeyPath } from '../../../model/json.ts';
import { JSONC } from '../../../model/syntax.ts';
import { variable, type Env, type Host } from '../../../platform/host.ts';
import { inAppData, inHome, pathsOf, xdgConfigDir } from '../../../platform/paths.ts';
import { clientFiles, keptByRepairs } from '../../client-files.ts';
import { defineClient } from '../../define-client.ts';
import { COMMON_FIELDS, COMMON_KEYS, disabledWhen, WHOLE_SECONDS } from '../../dialects/common.ts';
import { skillsIn } from '../../places.ts';
import { transportOf } from '../../reading/dialect.ts';
import type { Reader } from '../../reading/reader.ts';
import { fieldsOf } from '../../resolving/definitions.ts';
import type { Server } from '../../resolving/server.ts';
import { layeredSettings, strongestAt } from '../../settings/layers.ts';
import type { AccessByTool, ToolAccess } from '../../tool-use.ts';

const PROFILES_WITHOUT_SERVERS = ['ask', 'minimal'];

const files = clientFiles('zed', {
  syntax: { ...JSONC, bom: false },
  key: ['context_servers'],
  userDir,
  userFile: 'settings.json',
  userOptions: { translate: withFlatCommand },
  projectFile: '.zed/settings.json',
});
const { userSource } = files;
const settingsOf = layeredSettings(({ host }) => [userSource(host)]);

export const zed = defineClient({
  id: 'zed',
  name: 'Zed',
  knownFrom: { ran: '0.226.4' },
  // We detect Zed by its config folder and not on PATH, because a ZFS service is also named `zed`.
  files,
  publicNames: {
    pathNames: ['zed', 'Zed'],
    keys: [
      'context_servers',
      'disable_ai',
      'agent',
      'profiles',
      'default_profile',
      'enable_all_context_servers',
      'tool_permissions',
      'default',
      'proxy',
    ],
  },
  logName: /^zed\b/i,
  dialect: {
    // If a server's entry has both `command` and `url`, Zed runs the command only if the entry also has `args`.
    transport(raw) {
      const isHttp = raw.command === undefined || (raw.args === undefined && 'url' in raw);
      return transportOf(COMMON_KEYS, raw, isHttp ? 'http' : 'stdio');
    },
    fields: { ...COMMON_FIELDS, enabled: v.boolean(), timeout: v.nullable(WHOLE_SECONDS) },
    request: { native: true },
    switchedOff: disabledWhen('enabled', false),
  },
  unreadFiles: ({ host }) =>
    [
      pathsOf(host).join(userDir(host), 'mcp.json'),
      inAppData(host, 'Zed', 'settings.json'),
      inHome(host, '.config', 'zed', 'settings.json'),
    ].map((file) => keptByRepairs(files.source('user', file))),
  block: (reader) =>
    setting(reader, ['disable_ai']) === true
      ? { reason: 'switched-off', file: userSource(reader.host).target.file, key: 'disable_ai' }
      : undefined,
  environment,
  proxy: {
    variables: ['ALL_PROXY', 'all_proxy', 'HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy'],
    exemptions: ['NO_PROXY', 'no_proxy'],
    understands: ['networks', 'star', 'listed-star'],
  },
  toolUse: {
    passedJob: ['relay'],
    callLimit: {
      defaults: 60_000,
      // Zed silently limits a tool call's timeout to ten minutes, whatever the config says.
      ceilings: 600_000,
      setting: { key: 'timeout', unitMs: 1000 },
      configured(reader, server) {
        const seconds = fieldsOf(server).timeout ?? setting(reader, ['context_server_timeout']);
        return typeof seconds === 'number' ? seconds * 1000 : undefined;
      },
      knownBy: 'measured',
    },
    access,
    skillFolders: ({ host }, folder) => skillsIn(host, ['.agents'], folder),
  },
});

/** Zed's config folder. On macOS it is under `~/.config` whatever `XDG_CONFIG_HOME` says. */
function userDir(host: Host): string {
  const paths = pathsOf(host);
  if (host.platform === 'win32') return inAppData(host, 'Zed');
  if (host.platform === 'darwin') return inHome(host, '.config', 'zed');
  return paths.join(variable(host, 'FLATPAK_XDG_CONFIG_HOME') ?? xdgConfigDir(host), 'zed');
}

/** Flattens Zed's old entry format, `command: { path, args }`, which Zed still accepts in the user-level config. */
function withFlatCommand(raw: JsonObject): JsonObject {
  if (!isObject(raw.command)) return raw;
  const { path = null, ...others } = raw.command;
  return { ...raw, ...others, command: path };
}

function setting(reader: Reader, path: KeyPath): Json | undefined {
  return strongestAt(settingsOf(reader), path)?.value;
}

/** The environment that Zed's requests use. Zed's `proxy` setting overrides every proxy variable. */
function environment(reader: Reader): Env {
  const proxy = setting(reader, ['proxy']);
  return typeof proxy === 'string' && proxy !== '' ? { ...reader.host.env, ALL_PROXY: proxy } : reader.host.env;
}

function access(reader: Reader, server: Server): AccessByTool {
  const { target } = userSource(reader.host);
  const chosen = setting(reader, ['agent', 'default_profile']);
  const name = typeof chosen === 'string' ? chosen : 'write';
  const profile = ['agent', 'profiles', name];
  const offersAllKey = [...profile, 'enable_all_context_servers'];
  const offersAll = setting(reader, offersAllKey) ?? name === 'write';
  const rule = (verdict: 'hidden' | 'refused', path: KeyPath, isRemovable = false): ToolAccess => {
    const lift = isRemovable ? [{ kind: 'remove', target, path } as const] : undefined;
    return { verdict, rule: { file: target.file, key: path.join('.'), lift, unconfirmed: true } };
  };

  return (tool) => {
    const switches = [...profile, 'context_servers', server.name];
    const isOn = setting(reader, [...switches, 'tools', tool.name]);
    if (isOn === false) return rule('hidden', switches, Boolean(offersAll));
    if (isOn !== true && !offersAll) {
      return rule('hidden', PROFILES_WITHOUT_SERVERS.includes(name) ? ['agent', 'default_profile'] : offersAllKey);
    }
    const own = ['agent', 'tool_permissions', 'tools', `mcp:${server.name}:${tool.name}`];
    const general = ['agent', 'tool_permissions', 'default'];
    const ownAction = setting(reader, [...own, 'default']);
    const action = ownAction ?? setting(reader, general);
    if (action !== 'deny') return { verdict: action === 'allow' ? 'allowed' : 'asks' };
    return ownAction ? rule('refused', own, true) : rule('refused', general);
  };
}
