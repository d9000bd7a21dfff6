import * as v from 'valibot';
import { isList, isObject, valueAt } from '../../../../model/json.ts';
import { variable } from '../../../../platform/host.ts';
import { inHome } from '../../../../platform/paths.ts';
import { keptByRepairs } from '../../../client-files.ts';
import type { ContainerOrWsl, RefusedSetting } from '../../../client.ts';
import { defineClient } from '../../../define-client.ts';
import { COMMON_FIELDS, COMMON_KEYS } from '../../../dialects/common.ts';
import { foldersHolding, skillsIn } from '../../../places.ts';
import { transportOf } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { fieldsOf } from '../../../resolving/definitions.ts';
import type { Server } from '../../../resolving/server.ts';
import { settingsAt, strongestAt, type Setting } from '../../../settings/layers.ts';
import { blockBy, listedBlock } from '../../../settings/server-lists.ts';
import { readSideFile, type SideFile } from '../../../settings/side-file.ts';
import type { Block } from '../../../source.ts';
import { connectionTest } from './connection-test.ts';
import { environment } from './environment.ts';
import { extensionSources } from './extensions.ts';
import {
  files,
  geminiHome,
  isTrusted,
  SETTINGS,
  settingsFiles,
  settingsOf,
  source,
  trustFile,
  trustForAllFolders,
  userPath,
  userSource,
} from './settings.ts';
import { preApproval, toolAccess } from './tool-access.ts';

const TRUST_LEVELS = v.picklist(['TRUST_FOLDER', 'TRUST_PARENT', 'DO_NOT_TRUST']);
const CONTAINERS = ['docker', 'podman', 'runsc', 'lxc'];
const KEYS = { ...COMMON_KEYS, address: ['url', 'httpUrl'] } as const;

export const gemini = defineClient({
  id: 'gemini',
  name: 'Gemini CLI',
  knownFrom: { ran: '0.72.0' },
  files,
  publicNames: {
    pathNames: [
      'gemini',
      'gemini-cli',
      'GeminiCli',
      'mcp-server-enablement.json',
      'system-defaults.json',
      'trustedFolders.json',
      'policies',
      'extensions',
      'gemini-extension.json',
    ],
    keys: ['security', 'folderTrust', 'core', 'exclude', 'confirmationRequired', 'sandbox', 'rule'],
    variables: ['GEMINI_CLI_HOME', 'GEMINI_SANDBOX'],
  },
  managedByCcSwitch: true,
  program: 'gemini',
  // Before version 0.1.8, Gemini CLI sent no custom HTTP headers, so it could not send Studio's token.
  versions: { package: '@google/gemini-cli', oldest: { http: '0.1.8' } },
  // Antigravity also uses `~/.gemini`, so look for files that only Gemini CLI creates there.
  installPaths: (host) => ['tmp', 'installation_id', 'projects.json'].map((name) => userPath(host, name)),
  dialect: {
    keys: KEYS,
    transport(raw) {
      if (raw.httpUrl !== undefined) return transportOf(KEYS, raw, 'http', 'httpUrl');
      if (raw.url === undefined && raw.command !== undefined) return transportOf(KEYS, raw, 'stdio');
      return transportOf(KEYS, raw, raw.type === 'sse' ? 'sse' : 'http');
    },
    // If one of these fields has an invalid value, Gemini CLI only warns at startup, but then fails to connect.
    fields: {
      ...COMMON_FIELDS,
      httpUrl: COMMON_FIELDS.url,
      timeout: v.custom((value) => value === null || Number(value) > 0),
    },
    variables: {
      pattern: /\$(?:(?<bare>\w+)|\{(?<name>[^}]+?)(?::-(?<fallback>[^}]*))?\})/g,
      unset: 'empty',
      fallsBackWhenEmpty: true,
    },
    // We write `httpUrl`, as Studio's manual does. Older versions of Gemini CLI treat a plain `url` as an SSE server.
    http: (url) => ({ httpUrl: url }),
  },
  sources: (reader, folder) => [...extensionSources(reader, folder), ...settingsFiles(reader, folder)],
  unreadFiles: ({ host }) => [
    keptByRepairs(source('user', inHome(host, SETTINGS))),
    ...['mcp.json', 'config.json'].map((name) => userSource(host, name)),
  ],
  folders: (reader) => foldersHolding(reader.host, Object.keys(reader.settings(trustFile(reader.host))), [SETTINGS]),
  toolUse: {
    passedJob: ['relay'],
    resultLimit: { characters: 40_000, bytes: 65_536, rest: 'in-file', shows: 'both-ends', knownBy: 'measured' },
    addedArguments: ['wait_for_previous'],
    // Over HTTP, Gemini CLI gives up if a reply's headers take over a minute, whatever `timeout` the server has.
    callLimit: {
      defaults: 600_000,
      ceilings: { http: 60_000 },
      setting: { key: 'timeout', unitMs: 1 },
      configured: (_, server) => Number(fieldsOf(server).timeout) || undefined,
      knownBy: 'measured',
    },
    access: toolAccess,
    preApproval,
    skillFolders: ({ host }, folder) =>
      skillsIn(host, [], [geminiHome(host), folder ?? []].flat(), ['.agents', '.gemini']),
  },
  block,
  sideFiles: trustFileInUse,
  refusedSetting,
  runsInContainerOrWsl,
  environment,
  proxy: {
    variables: ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy', 'ALL_PROXY', 'all_proxy'],
    exemptions: ['NO_PROXY', 'no_proxy'],
    understands: ['ports', 'spaces', 'star'],
  },
  connectionTest,
});

function block(reader: Reader, { name }: Server, folder?: string): Block | undefined {
  const isTrustedHere = isTrusted(reader, folder);
  const layers = settingsOf(reader, isTrustedHere ? folder : undefined);
  // Any settings file can block a server, by excluding it or by leaving it out of a non-empty allow list.
  const leavesOut = ({ value }: Setting): boolean => isList(value) && value.length > 0 && !value.includes(name);
  const listed =
    listedBlock(layers, 'mcp.excluded', name) ?? blockBy('policy', settingsAt(layers, 'mcp.allowed').find(leavesOut));
  if (listed) return listed;
  const file = userPath(reader.host, 'mcp-server-enablement.json');
  if (valueAt(reader.settings(file), [name.toLowerCase(), 'enabled']) === false) {
    return { reason: 'switched-off', file, key: 'enabled' };
  }
  // In a folder that it does not trust, Gemini CLI starts no server at all, not even the user's.
  return isTrustedHere ? undefined : { reason: 'untrusted' };
}

/**
 * Returns `trustedFolders.json`, which stops Gemini CLI from starting if it is damaged. Returns nothing if a setting or
 * variable makes Gemini CLI trust all folders or none.
 */
function trustFileInUse(reader: Reader): SideFile[] {
  const { target } = source('user', trustFile(reader.host));
  return trustForAllFolders(reader) === undefined ? [{ target, whenFaulty: 'fatal' }] : [];
}

function refusedSetting(reader: Reader): RefusedSetting | undefined {
  const [file] = trustFileInUse(reader);
  if (!file) return undefined;
  const level = Object.values(readSideFile(reader, file)).find((each) => !v.is(TRUST_LEVELS, each));
  if (level === undefined) return undefined;
  // Report the invalid value instead of its key, because the keys in `trustedFolders.json` are private folder paths.
  return { target: file.target, key: typeof level === 'string' ? level : JSON.stringify(level) };
}

/** Finds a sandbox setting that runs Gemini CLI in a container. Native macOS and Windows sandboxes do not count. */
function runsInContainerOrWsl(reader: Reader, folder?: string): ContainerOrWsl | undefined {
  const host = { ...reader.host, env: environment(reader, folder) };
  const fromVariable = variable(host, 'GEMINI_SANDBOX')?.trim().toLowerCase();
  const setting = strongestAt(settingsOf(reader, folder), 'tools.sandbox');
  const value = setting?.value;
  const chosen = fromVariable ?? (isObject(value) ? value.enabled && (value.command ?? true) : value);
  const isDefaultKind = chosen === true || chosen === 'true' || chosen === '1';
  const isContainer = isDefaultKind ? host.platform !== 'darwin' : CONTAINERS.some((each) => each === chosen);
  if (!isContainer) return undefined;
  if (fromVariable !== undefined) return { where: 'container', key: 'GEMINI_SANDBOX' };
  return { where: 'container', file: setting?.target.file, key: 'tools.sandbox' };
}
