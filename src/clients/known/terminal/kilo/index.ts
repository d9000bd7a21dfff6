import type { Edit } from '../../../../model/edit.ts';
import { objectAt, valueAt, type Json } from '../../../../model/json.ts';
import { SERVER_NAME } from '../../../../model/of-studio/link.ts';
import { inHome, pathsOf } from '../../../../platform/paths.ts';
import { keptByRepairs } from '../../../client-files.ts';
import type { Client } from '../../../client.ts';
import { defineClient } from '../../../define-client.ts';
import { skillsIn } from '../../../places.ts';
import { MILLISECONDS } from '../../../reading/dialect.ts';
import { readEntry } from '../../../reading/read-entry.ts';
import type { Reader } from '../../../reading/reader.ts';
import { fieldsOf } from '../../../resolving/definitions.ts';
import type { Server } from '../../../resolving/server.ts';
import { asUnconfirmed } from '../../../settings/rule-lists.ts';
import type { Source } from '../../../source.ts';
import type { AccessByTool } from '../../../tool-use.ts';
import { DIALECT } from '../opencode-family/dialect.ts';
import {
  configFiles,
  configSource,
  destinationsOf,
  externalSkillDirs,
  projectFolders,
  userDir,
} from '../opencode-family/files.ts';
import { settingWithMissingFile } from '../opencode-family/file-references.ts';
import { familyLog } from '../opencode-family/log.ts';
import { permissionsOf, type Permission, type PermissionRules } from '../opencode-family/permissions.ts';
import { toolAccess, toolPrefix } from '../opencode-family/tool-access.ts';
import { extensionDir, NAMES, oldSources, settingsOf } from './files.ts';

const PERMISSIONS: PermissionRules = {
  owner: 'kilo',
  layers: settingsOf,
  variable: 'KILO_PERMISSION',
  agent: 'code',
  byDefault: 'asks',
};

/** Kilo Code is a fork of opencode. Its editor extension runs the same program on the same files. */
export const kilo: Client = defineClient({
  id: 'kilo',
  name: 'Kilo Code',
  knownFrom: { ran: '7.7.7' },
  publicNames: {
    projectFolders: NAMES.dirs,
    pathNames: [...NAMES.filesInDir, 'kilo', 'kilocode.kilo-code', 'settings', 'mcp_settings.json'],
    keys: ['permission', 'agent', 'code'],
    variables: ['KILO_CONFIG', 'KILO_CONFIG_CONTENT', 'KILO_CONFIG_DIR', 'KILO_PERMISSION'],
  },
  program: 'kilo',
  installPaths: (host) => [userDir(NAMES, host), extensionDir(host)],
  log: familyLog(NAMES),
  process: { name: /^kilo(?:\.exe)?$/ },
  noCallCauses: ['model'],
  merge: 'deep-valid',
  dialect: {
    ...DIALECT,
    fields: { ...DIALECT.fields, timeout: MILLISECONDS },
    switchedOff: (...entries) =>
      entries.findLast((raw) => typeof raw.enabled === 'boolean')?.enabled === false ? 'enabled' : undefined,
  },
  sources: (reader, folder) => [
    ...oldSources(reader, folder),
    ...configFiles(NAMES, reader.host, folder).map((each) =>
      each.folder === undefined ? each : withProjectLimits(reader, each),
    ),
  ],
  destinations: ({ host }) => destinationsOf(NAMES, host),
  unreadFiles: ({ host }) =>
    [pathsOf(host).join(userDir(NAMES, host), 'mcp.json'), inHome(host, '.config', 'kilo', 'kilo.json')].map((file) =>
      keptByRepairs(configSource(NAMES, 'user', file)),
    ),
  toolUse: {
    passedJob: ['relay'],
    resultLimit: { bytes: 51_200, lines: 2000, rest: 'in-file', knownBy: 'measured' },
    callLimit: {
      defaults: 60_000,
      // Over HTTP, Kilo stops waiting for a tool call after 300 s, whatever timeout the server's entry sets.
      ceilings: { http: 300_000 },
      setting: { key: 'timeout', unitMs: 1 },
      configured: configuredTimeout,
      knownBy: 'measured',
    },
    access,
    preApproval,
    skillFolders,
  },
  // Finds a setting whose `{file:PATH}` reference names a missing file. Project configs are not checked, because Kilo
  // does not expand every `{file:PATH}` in them.
  refusedSetting: (reader) => settingWithMissingFile(reader, settingsOf(reader)),
  proxy: { variables: ['http_proxy', 'HTTP_PROXY'], understands: ['ports', 'star', 'listed-star'] },
  connectionTest: {
    args: ['mcp', 'list'],
    env: () => ({
      // Stop Kilo searching parent folders for config: on Windows, our temp folder is inside the user's home.
      KILO_DISABLE_PROJECT_CONFIG: '1',
      KILO_DISABLE_AUTOUPDATE: '1',
      KILO_DISABLE_MODELS_FETCH: '1',
      KILO_DISABLE_DEFAULT_PLUGINS: '1',
      KILO_TELEMETRY_LEVEL: 'off',
      npm_config_offline: 'true',
    }),
    connects: (stdout) => / narraleaf (.+)\r?\n/.exec(stdout)?.[1]?.startsWith('connected'),
  },
});

/**
 * Applies Kilo's rules for a project's config. To protect secrets, Kilo drops an entry whose headers refer to a
 * variable or file, and does not pass user-level headers to an entry with a different `url`.
 */
function withProjectLimits(reader: Reader, project: Source): Source {
  const servers = objectAt(reader.config(project.target), project.key);
  // Kilo ignores a project's whole config if one entry is invalid. We do the same only if the user-level config has an
  // entry for Studio. Otherwise we still read the project's config, so that `doctor` can report the invalid entry.
  const isIgnored = Object.values(servers).some((raw) => isRefused(reader, raw)) && hasUserEntry(reader);
  return {
    ...project,
    optional: true,
    hides: (name) => isIgnored || /\{(?:env|file):[^}]+\}/.test(JSON.stringify(objectAt(servers, [name, 'headers']))),
    replacesWeakerEntry: (raw, weaker) => raw.url !== undefined && weaker.url !== undefined && raw.url !== weaker.url,
  };
}

function isRefused({ host }: Reader, raw: Json): boolean {
  const entry = readEntry(kilo.dialect, raw, { host, file: '' });
  return entry.kind === 'invalid' && entry.fatal === true;
}

function hasUserEntry(reader: Reader): boolean {
  return settingsOf(reader).some(({ config }) => valueAt(config, ['mcp', SERVER_NAME]) !== undefined);
}

/** Which tools Kilo may call. We assume that Kilo's permissions work like opencode's, but have not tested that. */
function access(reader: Reader, server: Server, folder?: string): AccessByTool {
  const accessTo = toolAccess(reader, server, folder, PERMISSIONS);
  return (tool) => asUnconfirmed(accessTo(tool));
}

function configuredTimeout(reader: Reader, server: Server, folder?: string): number | undefined {
  const shared = settingsOf(reader, folder).map(({ config }) => valueAt(config, ['experimental', 'mcp_timeout']));
  return [...shared, fieldsOf(server).timeout].findLast((limit) => typeof limit === 'number');
}

/**
 * The edits that let Kilo call Studio's tools without asking. In Kilo the last matching rule wins, so no edit is
 * returned if appending our allow rule would override one of the user's rules.
 */
function preApproval(reader: Reader, server: Server, folder?: string): Edit[] {
  const prefix = toolPrefix(server.name);
  const { shared, ofAgent } = permissionsOf(reader, folder, PERMISSIONS);
  const { target } = destinationsOf(NAMES, reader.host).user;
  const conflicts = ({ pattern, isShorthand, target: { file } }: Permission): boolean =>
    pattern.startsWith(prefix) || (pattern === '*' && (isShorthand === true || file !== target.file));
  const hasServerWithSamePrefix = settingsOf(reader, folder).some(({ config }) =>
    Object.keys(objectAt(config, ['mcp'])).some((name) => name !== server.name && toolPrefix(name).startsWith(prefix)),
  );
  if (hasServerWithSamePrefix || [...shared, ...ofAgent].some(conflicts)) return [];
  return [{ kind: 'set', target, path: ['permission', `${prefix}*`], value: 'allow' }];
}

function skillFolders({ host }: Reader, folder?: string): string[] {
  const dirs = [...externalSkillDirs(NAMES, host), ...NAMES.dirs.toReversed()];
  return [
    ...new Set([
      ...skillsIn(host, dirs, projectFolders(NAMES, host, folder)),
      ...skillsIn(host, [userDir(NAMES, host)]),
    ]),
  ];
}
