import * as v from 'valibot';
import { filterKeys, isObject, valueAt, type JsonObject } from '../../../model/json.ts';
import { SERVER_NAME } from '../../../model/of-studio/link.ts';
import { STRICT_JSON } from '../../../model/syntax.ts';
import { variable, type Host } from '../../../platform/host.ts';
import { inAppData, inHome, pathsOf } from '../../../platform/paths.ts';
import { keptByRepairs } from '../../client-files.ts';
import { defineClient } from '../../define-client.ts';
import { COMMON_FIELDS, COMMON_KEYS, disabledWhen, typedStdio } from '../../dialects/common.ts';
import { invalid } from '../../entry.ts';
import { afterPrefix, jsonMessage } from '../../logs/messages.ts';
import { pathFromVariable, skillsIn, sourceMaker } from '../../places.ts';
import { TABLE, transportOf, type Transport } from '../../reading/dialect.ts';
import type { Reader } from '../../reading/reader.ts';
import type { VariableSyntax } from '../../reading/variables.ts';
import type { Server } from '../../resolving/server.ts';
import { readLayer } from '../../settings/layers.ts';
import { accessByLists, asUnconfirmed, listsAt } from '../../settings/rule-lists.ts';
import type { Source } from '../../source.ts';
import type { AccessByTool } from '../../tool-use.ts';

const FILE_NAME = 'cline_mcp_settings.json';
const EXTENSION = 'saoudrizwan.claude-dev';
/** The editors that can run Cline's extension. If several have a Cline config, the later in this list wins. */
const EDITORS = ['Windsurf', 'Trae', 'Trae CN', 'Cursor', 'VSCodium', 'Code - Insiders', 'Code'];
const KEYS = { ...COMMON_KEYS, others: ['transportType'] };
const CONNECTION_KEYS = new Set(['type', 'transportType', 'url', 'headers', 'command', 'args', 'env', 'cwd']);
const TYPES = new Map<unknown, Transport['kind']>([
  ['stdio', 'stdio'],
  ['sse', 'sse'],
  ['streamableHttp', 'http'],
]);
/** Cline's extension expands `${env:NAME}`. Cline's terminal program does not. */
const EXTENSION_VARIABLES: VariableSyntax = { pattern: /\$\{env:(?<name>[^}]+)\}/g, unset: 'literal' };
const MAX_TIMEOUT_MS = 3_600_000;

const source = sourceMaker('cline', { ...STRICT_JSON, empty: true, invalidUtf8: true }, ['mcpServers']);

export const cline = defineClient({
  id: 'cline',
  name: 'Cline',
  knownFrom: { ran: '3.0.76' },
  publicNames: {
    projectFolders: ['.cline', '.clinerules'],
    pathNames: [...EDITORS, 'cline', 'data', 'settings', 'globalStorage', EXTENSION, FILE_NAME, 'global-settings.json'],
    keys: ['autoApprove'],
    variables: ['CLINE_MCP_SETTINGS_PATH', 'CLINE_DATA_DIR', 'CLINE_DIR'],
  },
  program: 'cline',
  installPaths: (host) => [dataDir(host), ...extensionDirs(host)],
  logName: /^@?cline/i,
  // Only Cline's CLI writes `cline.log`, not its editor extension. The log records no successful connections.
  log: {
    knownBy: 'measured',
    files: (host) => [pathsOf(host).join(dataDir(host), 'logs', 'cline.log')],
    message(line, name) {
      const message = jsonMessage(line, 'time', 'msg');
      if (message?.text === 'CLI run started') return message;
      return afterPrefix(message, `[mcp] Failed to load tools from MCP server "${name}", `);
    },
    wording: { starting: /^CLI run started/, failed: /^skipping/ },
  },
  noCallCauses: ['model'],
  dialect: {
    keys: KEYS,
    transport(raw) {
      const key = raw.type === undefined ? 'transportType' : 'type';
      // Cline accepts the value `http` under its older key `transportType`, but not under `type`.
      const type = key === 'transportType' && raw[key] === 'http' ? 'streamableHttp' : raw[key];
      if (type === undefined) return transportOf(KEYS, raw, raw.command === undefined ? 'sse' : 'stdio');
      const kind = TYPES.get(type);
      return kind ? transportOf(KEYS, raw, kind) : invalid('unknown-type', key);
    },
    fields: {
      ...COMMON_FIELDS,
      url: v.pipe(
        v.string(),
        v.check((url) => url.includes('${env:') || URL.canParse(url)),
      ),
      disabled: v.boolean(),
    },
    httpFields: { oauth: TABLE },
    isFatal: () => true,
    request: { sendsHost: true, dropsUserinfo: true },
    switchedOff: disabledWhen('disabled', true),
    http: (url) => ({ type: 'streamableHttp', url }),
    stdio: typedStdio,
  },
  sources: (reader) => [...oldSources(reader), sharedSource(reader.host)],
  destinations: (reader) => ({ user: destination(reader) }),
  unreadFiles: ({ host }) => [
    source('user', pathsOf(host).join(clineDir(host), 'mcp.json')),
    ...['.', 'settings', 'data'].map((dir) =>
      keptByRepairs(source('user', pathsOf(host).join(clineDir(host), dir, FILE_NAME))),
    ),
    ...oldFiles(host).map((file) => keptByRepairs(source('user', file))),
  ],
  toolUse: {
    passedJob: ['relay'],
    resultLimit: {
      characters: 8000,
      configured: ({ host }) => ({
        characters: Number(variable(host, 'CLINE_MESSAGE_BUILDER_MAX_TOOL_RESULT_CHARS')) || undefined,
      }),
      rest: 'in-file',
      shows: 'both-ends',
      knownBy: 'measured',
    },
    dropsInstructions: true,
    callLimit: {
      defaults: 60_000,
      // Over HTTP, Cline stops waiting for a tool call after 350 s, whatever timeout the server's entry sets.
      ceilings: { http: 350_000, stdio: MAX_TIMEOUT_MS },
      setting: { key: 'timeout', unitMs: 1000 },
      knownBy: 'measured',
    },
    access,
    skillFolders: ({ host }, folder) =>
      skillsIn(host, ['.agents', clineDir(host)], folder, ['.agents', '.cline', '.clinerules', '.claude']),
  },
  connectionTest: {
    args: ['--json', 'say hello'],
    // Set Cline's session backend to `local`, or Cline leaves a background service running after the test.
    env: () => ({ CLINE_SESSION_BACKEND_MODE: 'local', CLINE_NO_AUTO_UPDATE: '1' }),
    homeFiles: (fakeModelUrl) => ({
      '.cline/data/settings/providers.json': JSON.stringify(fakeProviderSettings(fakeModelUrl)),
    }),
    toolPrefix: (server) => `${server}__`,
  },
});

function fakeProviderSettings(address: string): JsonObject {
  const settings = { provider: 'openai-compatible', apiKey: 'none', model: 'none', baseUrl: `${address}/v1` };
  const record = { settings, updatedAt: new Date(0).toISOString(), tokenSource: 'manual' };
  return { version: 1, lastUsedProvider: settings.provider, providers: { [settings.provider]: record } };
}

function dataDir(host: Host): string {
  return pathFromVariable(host, 'CLINE_DATA_DIR') ?? pathsOf(host).join(clineDir(host), 'data');
}

function extensionDirs(host: Host): string[] {
  return EDITORS.map((editor) => inAppData(host, editor, 'User', 'globalStorage', EXTENSION));
}

function oldFiles(host: Host): string[] {
  return extensionDirs(host)
    .map((dir) => pathsOf(host).join(dir, 'settings', FILE_NAME))
    .filter((file) => host.files.info(file));
}

/** The MCP config file that Cline's CLI and editor extension share. Both rewrite it whenever they connect. */
function sharedSource(host: Host): Source {
  const file =
    pathFromVariable(host, 'CLINE_MCP_SETTINGS_PATH') ?? pathsOf(host).join(dataDir(host), 'settings', FILE_NAME);
  const hasExtension = extensionDirs(host).some((dir) => host.files.info(dir));
  const made = source('user', file, {
    translate: withFlatTransport,
    variables: hasExtension ? EXTENSION_VARIABLES : undefined,
  });
  return { ...made, target: { ...made.target, lock: `${file}.lock`, marksLock: true } };
}

/** Lists the MCP config files of Cline's editor extension before version 4, unless Cline has migrated them. */
function oldSources({ host, settings }: Reader): Source[] {
  const state = settings(pathsOf(host).join(dataDir(host), 'globalState.json'));
  if (valueAt(state, ['__vscodeLegacyMcpSettingsMigration', 'sources', 'vscodeGlobalStorage'])) return [];
  const isBesideShared = host.files.info(sharedSource(host).target.file) !== undefined;
  return oldFiles(host).map((file) =>
    source('user', file, {
      variables: EXTENSION_VARIABLES,
      ...(isBesideShared && { optional: true, hides: (name: string) => name !== SERVER_NAME }),
    }),
  );
}

/**
 * The file that `setup` writes for Cline: the config that its CLI and editor extension share. If only the config of an
 * older extension exists, `setup` writes that file, which Cline migrates later.
 */
function destination(reader: Reader): Source {
  const shared = sharedSource(reader.host);
  return reader.host.files.info(shared.target.file) ? shared : (oldSources(reader).at(-1) ?? shared);
}

/** Moves the keys under an entry's `transport` to its top level. Cline writes them nested, but reads both forms. */
function withFlatTransport(raw: JsonObject): JsonObject {
  const { transport, ...others } = raw;
  if (!isObject(transport)) return raw;
  if (!TYPES.has(transport.type) && (raw.url ?? raw.command) !== undefined) return others;
  // Cline rejects a `transport` that has no `type`. We default `type` to null so that our checks reject it as well.
  return { type: null, ...transport, ...filterKeys(others, (key) => !CONNECTION_KEYS.has(key)) };
}

/** Which tools Cline's CLI may call: all not in `disabledTools`. We cannot read its editor extension's rules. */
function access(reader: Reader, server: Server): AccessByTool {
  const file =
    pathFromVariable(reader.host, 'CLINE_GLOBAL_SETTINGS_PATH') ??
    pathsOf(reader.host).join(dataDir(reader.host), 'settings', 'global-settings.json');
  const layer = readLayer(reader, { target: { ...source('user', file).target, syntax: STRICT_JSON } });
  const disabled = accessByLists(listsAt([layer], 'disabledTools', 'hidden'), {
    matches: (rule, tool) => rule === `${server.name}__${tool}`,
    isOursAlone: (rule) => rule.startsWith(`${server.name}__`),
  });
  return ({ name }) => asUnconfirmed(disabled(name) ?? { verdict: 'allowed' });
}

function clineDir(host: Host): string {
  return pathFromVariable(host, 'CLINE_DIR') ?? inHome(host, '.cline');
}
