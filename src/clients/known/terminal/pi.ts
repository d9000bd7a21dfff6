import * as v from 'valibot';
import { isList, jsonOf, objectAt, stringsAt, valueAt, type JsonObject } from '../../../model/json.ts';
import { STRICT_JSON, type Syntax } from '../../../model/syntax.ts';
import { repositoryOf } from '../../../platform/git.ts';
import type { Env, Host } from '../../../platform/host.ts';
import { ancestors, inHome, isSamePath, pathsOf } from '../../../platform/paths.ts';
import { clientFiles, keptByRepairs } from '../../client-files.ts';
import { defineClient } from '../../define-client.ts';
import { COMMON_FIELDS, COMMON_KEYS, disabledWhen } from '../../dialects/common.ts';
import { foldersDownFrom, foldersHolding, homePathFromVariable, skillsIn } from '../../places.ts';
import { transportByType, transportOf } from '../../reading/dialect.ts';
import type { Reader } from '../../reading/reader.ts';
import { matchesWildcard } from '../../reading/wildcard.ts';
import { definitionsIn, fieldsOf, pathOf, type Definition } from '../../resolving/definitions.ts';
import type { Server } from '../../resolving/server.ts';
import { layeredSettings, settingsAt } from '../../settings/layers.ts';
import { blockBy } from '../../settings/server-lists.ts';
import type { Block, Source } from '../../source.ts';
import type { AccessByTool, TimeoutByTransport } from '../../tool-use.ts';

const SYNTAX: Syntax = { ...STRICT_JSON, bom: true, invalidUtf8: true };
const PROJECT_FILE = '.pi/mcp.json';
const SWITCH_KEYS = new Set(['enabled', 'exposure', 'toolExposure']);
const EXPOSURE = v.picklist(['codemode', 'codemode-deferred', 'deferred', 'direct', 'hidden']);
const KEYS = { ...COMMON_KEYS, overrides: ['auth'] } as const;

const files = clientFiles('pi', {
  syntax: SYNTAX,
  userDir,
  projectFile: PROJECT_FILE,
});
const { userSource } = files;
const settingsOf = layeredSettings((reader, folder) => [
  userSource(reader.host, 'settings.json'),
  ...(folder !== undefined && isTrusted(reader, folder)
    ? [files.projectSource(reader.host, folder, '.pi/settings.json')]
    : []),
]);

export const pi = defineClient({
  id: 'pi',
  name: 'Pi',
  knownFrom: { ran: '1.10.0' },
  files,
  publicNames: {
    pathNames: ['pi', 'agent', 'trust.json'],
    keys: [...SWITCH_KEYS, 'protocol', 'provider', 'extensions'],
    variables: ['PI_CODING_AGENT_DIR'],
  },
  program: 'pi',
  logName: /^pi(?:$|[ /])/i,
  merge: 'first-valid',
  dialect: {
    keys: KEYS,
    transport: (raw) =>
      raw.type === undefined && raw.url !== undefined
        ? transportOf(KEYS, raw, 'http')
        : transportByType(KEYS, raw, { http: 'http', 'streamable-http': 'http', stdio: 'stdio' }),
    fields: {
      ...COMMON_FIELDS,
      url: v.pipe(v.string(), v.url()),
      enabled: v.boolean(),
      timeout: v.pipe(v.number(), v.gtValue(0)),
      exposure: EXPOSURE,
      toolExposure: v.record(v.string(), EXPOSURE),
    },
    // Pi runs a header or `env` value that starts with `!` as a shell command, so we cannot know the resulting value.
    variables: {
      pattern: /^(?<computed>![^]*)|\$(?:(?<bare>[A-Za-z_]\w*)|\{(?<name>[A-Za-z_]\w*)\})/g,
      unset: 'literal',
      onlyInTables: true,
    },
    override: (raw) => (raw.auth === undefined ? undefined : { kind: 'computed' }),
    refusesName: (name) => !/^[\w-]+$/.test(name),
    isSwitch,
    switchedOff: disabledWhen('enabled', false),
  },
  toolUse: {
    passedJob: ['relay'],
    // By default Pi truncated results at 40,000 characters in our tests. Its docs say 20 KB for direct tool calls.
    resultLimit: { characters: 40_000, bytes: 20_000, rest: 'in-file', knownBy: 'read' },
    dropsInstructions: true,
    callLimit: {
      defaults: 60_000,
      outer: idleTimeout,
      setting: { key: 'timeout', unitMs: 1000 },
      knownBy: 'measured',
    },
    access,
    skillFolders,
  },
  sources,
  unreadFiles: ({ host }) => [
    keptByRepairs(files.source('user', inHome(host, '.pi', 'agent', 'mcp.json'))),
    userSource(host, 'settings.json'),
  ],
  folders: (reader) => foldersHolding(reader.host, Object.keys(trustRules(reader)), [PROJECT_FILE]),
  block,
  environment,
  proxy: {
    variables: ['http_proxy', 'HTTP_PROXY'],
    emptyCounts: ['http_proxy', 'no_proxy'],
    understands: ['ports', 'spaces', 'star'],
  },
  connectionTest: {
    args: ['mcp', 'list', '--json'],
    env: (home) => ({ PI_CODING_AGENT_DIR: home, PI_OFFLINE: '1' }),
    connects(stdout) {
      const servers = valueAt(jsonOf(stdout), ['servers']);
      return isList(servers) ? servers.some((each) => valueAt(each, ['state']) === 'connected') : undefined;
    },
  },
});

function userDir(host: Host): string {
  return homePathFromVariable(host, 'PI_CODING_AGENT_DIR') ?? inHome(host, '.pi', 'agent');
}

function userSettings({ host, settings }: Reader): JsonObject {
  return settings(files.userPath(host, 'settings.json'), SYNTAX);
}

function trustRules({ host, settings }: Reader): JsonObject {
  return settings(files.userPath(host, 'trust.json'), SYNTAX);
}

function isTrusted(reader: Reader, folder: string): boolean {
  const { host } = reader;
  const rules = Object.entries(trustRules(reader)).filter(([, decision]) => typeof decision === 'boolean');
  const [nearest] = ancestors(host, host.files.realPath(folder)).flatMap((each) =>
    rules.filter(([path]) => isSamePath(host, path, each)),
  );
  return nearest ? nearest[1] === true : userSettings(reader).defaultProjectTrust === 'always';
}

/** Lists Pi's MCP config files. Pi looks for a project config only in the working folder, not in its parents. */
function sources(reader: Reader, folder?: string): Source[] {
  const user = userSource(reader.host);
  if (folder === undefined) return [user];
  const block: Block | undefined = isTrusted(reader, folder) ? undefined : { reason: 'untrusted' };
  return [user, { ...files.projectSource(reader.host, folder), ignores: () => block }];
}

/** Whether a config entry only turns a server or its tools on or off. Pi's "Disable in this project" writes these. */
function isSwitch(raw: JsonObject): boolean {
  return Object.keys(raw).every((key) => SWITCH_KEYS.has(key));
}

/**
 * Finds a setting that turns off Pi's built-in MCP support. Returns undefined if Pi has an add-on package for MCP,
 * since that package may still load the servers.
 */
function block(reader: Reader, _: unknown, folder?: string): Block | undefined {
  const layers = settingsOf(reader, folder);
  if (settingsAt(layers, 'packages').some(({ value }) => /mcp/i.test(JSON.stringify(value)))) return undefined;
  const last = settingsAt(layers, 'extensions')
    .flatMap((setting) => stringsAt(setting.value, []).map((word) => ({ setting, word })))
    .findLast(({ word }) => word.slice(1) === 'builtin:mcp');
  return last?.word.startsWith('-') ? blockBy('listed', last.setting) : undefined;
}

function environment(reader: Reader): Env {
  const { httpProxy } = userSettings(reader);
  return { ...(typeof httpProxy === 'string' && { HTTP_PROXY: httpProxy.trim() }), ...reader.host.env };
}

/** Pi's timeout for idle HTTP requests. We never raise it, because it also applies to Pi's requests to the model. */
function idleTimeout(reader: Reader): TimeoutByTransport {
  return { http: Number(userSettings(reader).httpIdleTimeoutMs ?? 300_000) || undefined };
}

/**
 * Decides which of a server's tools Pi offers to the model. Pi never asks the user before a call. In `toolExposure`, a
 * tool's exact name takes priority, and then the first pattern that matches.
 */
function access(reader: Reader, server: Server, folder?: string): AccessByTool {
  const switches = sources(reader, folder)
    .filter(({ target, ignores }) => target.scope === 'project' && !ignores?.(server.name))
    .flatMap((each) => definitionsIn(reader, each))
    .filter((each) => each.name === server.name && isSwitch(fieldsOf(each)));
  const entryWith = (key: string): Definition => switches.find((each) => key in fieldsOf(each)) ?? server.top;
  const byTool = objectAt(entryWith('toolExposure').raw, ['toolExposure']);

  return ({ name }) => {
    const pattern = name in byTool ? name : Object.keys(byTool).find((each) => matchesWildcard(each, name));
    const setting = pattern === undefined ? 'exposure' : 'toolExposure';
    const keys = pattern === undefined ? [setting] : [setting, pattern];
    const definition = entryWith(setting);
    if (valueAt(definition.raw, keys) !== 'hidden') return { verdict: 'allowed' };
    const { target } = definition.source;
    const lift = [{ kind: 'remove', target, path: [...pathOf(definition), ...keys] } as const];
    const key = [...pathOf(definition), setting].join('.');
    return { verdict: 'hidden', rule: { file: target.file, key, value: pattern, lift } };
  };
}

function skillFolders(reader: Reader, folder?: string): string[] {
  const { host } = reader;
  const paths = pathsOf(host);
  const user = skillsIn(host, [userDir(host), '.agents']);
  if (folder === undefined || !isTrusted(reader, folder)) return user;
  const above = foldersDownFrom(host, repositoryOf(host, folder)?.root ?? paths.parse(folder).root, folder);
  return [...user, paths.join(folder, '.pi', 'skills'), ...skillsIn(host, [], above, ['.agents'])];
}
