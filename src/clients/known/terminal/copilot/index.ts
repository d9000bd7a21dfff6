import { isList, isObject, stringsAt, type Json } from '../../../../model/json.ts';
import { SERVER_NAME } from '../../../../model/of-studio/link.ts';
import { JSONC, STRICT_JSON } from '../../../../model/syntax.ts';
import { repositoryOf } from '../../../../platform/git.ts';
import { variable, type Env, type Host } from '../../../../platform/host.ts';
import { inHome, pathsOf } from '../../../../platform/paths.ts';
import type { Client } from '../../../client.ts';
import { COMMON_FIELDS, COMMON_KEYS } from '../../../dialects/common.ts';
import type { Entry } from '../../../entry.ts';
import { foldersDownFrom, foldersHolding, sourceMaker } from '../../../places.ts';
import { MILLISECONDS, STRINGS, transportByType } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { namesServer } from '../../../reading/server-rule.ts';
import { readSideFile } from '../../../reading/side-file.ts';
import { definitionsIn } from '../../../resolving/definitions.ts';
import type { Block, Source } from '../../../source.ts';
import { connectionTest } from './connection-test.ts';
import { pluginSources } from './plugins.ts';
import {
  isTrusted,
  managedFile,
  settingsFiles,
  sideFileAt,
  trustedFolders,
  userPath,
  userSettings,
} from './settings.ts';
import { toolAccess } from './tool-access.ts';
import * as v from 'valibot';

const PROXY_VARIABLES = ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy'];
const PROJECT_FILES = ['.mcp.json', '.github/mcp.json'];
/** Unlike its user file, a project's takes no BOM, comment or trailing comma. */
const inProject = sourceMaker('copilot', { ...STRICT_JSON, empty: true }, ['mcpServers']);
const source = sourceMaker('copilot', { ...JSONC, empty: false, invalidUtf8: true }, ['mcpServers']);

export const copilot: Client = {
  id: 'copilot',
  name: 'Copilot CLI',
  knownFrom: { ran: '1.0.102' },
  words: {
    projectFolders: ['.copilot', '.github'],
    pathNames: [
      'copilot',
      'mcp-config.json',
      'config.json',
      'mcp.json',
      '.mcp.json',
      'settings.json',
      'settings.local.json',
      'permissions-config.json',
      'managed-settings.json',
      'installed-plugins',
    ],
    keys: [
      'mcpServers',
      'disabled',
      'disabledMcpServers',
      'allowedMcpServers',
      'deniedMcpServers',
      'tools',
      'excludeTools',
      'locations',
      'tool_approvals',
    ],
    variables: ['COPILOT_HOME'],
  },
  program: 'copilot',
  traces: (host) => [userPath(host, '')],
  logName: /copilot/i,
  merge: 'first-valid',
  dialect: {
    keys: COMMON_KEYS,
    transport: (raw) =>
      transportByType(COMMON_KEYS, raw, {
        http: 'http',
        'streamable-http': 'http',
        sse: 'sse',
        stdio: 'stdio',
        local: 'stdio',
      }),
    // The address is checked before its variables are filled in, so none can stand for the port.
    fields: {
      ...COMMON_FIELDS,
      url: v.pipe(v.string(), v.url()),
      tools: STRINGS,
      excludeTools: STRINGS,
      timeout: MILLISECONDS,
    },
    request: { native: true, sendsHost: true, literalUrl: true },
    switchedOff: (...layers) => (layers.at(-1)?.disabled === true ? 'disabled' : undefined),
    variables: { pattern: /\$(?:(?<bare>\w+)|\{(?<name>\w+)(?::-(?<fallback>[^}]*))?\})/g, unset: 'literal' },
    http: (url) => ({ type: 'http', url }),
    // Not `local`, its own word for this: Claude Code and VS Code read the same files.
    stdio: (command, args) => ({ type: 'stdio', command, args }),
  },
  sources: (reader, folder) => [...pluginSources(reader, folder), ...ownSources(reader, folder)],
  destinations: (reader) => ({ user: userSource(reader.host), project: projectSource(reader, reader.host.cwd) }),
  unreadFiles: ({ host }) => [
    { ...source('user', inHome(host, '.copilot', 'mcp-config.json')), keep: true },
    ...['mcp.json', 'config.json', 'settings.json'].map((name) => source('user', userPath(host, name))),
  ],
  folders: (reader) => foldersHolding(reader.host, trustedFolders(reader), PROJECT_FILES),
  toolUse: {
    callLimit: {
      defaults: { http: 180_000, stdio: 180_000 },
      setting: { key: 'timeout', unitMs: 1 },
      knownBy: 'measured',
    },
    access: toolAccess,
    skillFolders,
  },
  block,
  sideFiles: (reader) => [sideFileAt(userPath(reader.host, 'settings.json')), managedFile(reader)],
  environment,
  proxy: {
    variables: PROXY_VARIABLES,
    exemptions: ['no_proxy', 'NO_PROXY'],
    emptyCounts: ['no_proxy'],
    understands: ['networks', 'ports', 'star', 'listed-star'],
  },
  connectionTest,
};

function block(reader: Reader, { name, entry }: { name: string; entry: Entry }, folder?: string): Block | undefined {
  const key = 'disabledMcpServers';
  const listing = settingsFiles(reader, folder).find(({ settings }) => stringsAt(settings, [key]).includes(name));
  if (listing) return { reason: 'listed', file: listing.file, key };

  const managed = managedFile(reader);
  const { allowedMcpServers: allowed, deniedMcpServers: denied } = readSideFile(reader, managed);
  const isIn = (rules: readonly Json[]): boolean => rules.some((rule) => namesServer(rule, name, entry));
  const policy = { reason: 'policy', file: managed.target.file, unconfirmed: true } as const;
  if (isList(denied) && isIn(denied)) return { ...policy, key: 'deniedMcpServers' };
  return isList(allowed) && !isIn(allowed) ? { ...policy, key: 'allowedMcpServers' } : undefined;
}

/** The proxy in its settings counts when no variable names one. */
function environment(reader: Reader): Env {
  const { host } = reader;
  const { proxyUrl } = userSettings(reader).settings;
  const hasOwn = PROXY_VARIABLES.some((name) => variable(host, name) !== undefined);
  return typeof proxyUrl === 'string' && !hasOwn ? { ...host.env, HTTPS_PROXY: proxyUrl } : host.env;
}

function skillFolders(reader: Reader, folder?: string): string[] {
  const { host } = reader;
  const projects =
    folder === undefined ? [] : foldersDownFrom(host, repositoryOf(host, folder)?.root ?? folder, folder);
  return [
    inHome(host, '.agents', 'skills'),
    userPath(host, 'skills'),
    ...stringsAt(userSettings(reader).settings, ['skillDirectories']),
    ...projects.flatMap((each) =>
      ['.github', '.agents', '.claude'].map((name) => pathsOf(host).join(each, name, 'skills')),
    ),
  ];
}

function userSource(host: Host): Source {
  return source('user', userPath(host, 'mcp-config.json'));
}

/** The user's entry beats those of the folders above, and loses to that of the working folder itself. */
function ownSources(reader: Reader, folder?: string): Source[] {
  const { host } = reader;
  const user = userSource(host);
  if (folder === undefined) return [user];
  const repository = repositoryOf(host, folder);
  const projects = foldersDownFrom(host, repository?.root ?? folder, folder).map((each): Source => {
    const block: Block | undefined = isTrusted(reader, each, repository?.mainRoot)
      ? undefined
      : { reason: 'untrusted' };
    return { ...projectSource(reader, each), optional: true, ignores: () => block };
  });
  // It carries on without a damaged user file, which helps only where a project has the entry.
  const canDoWithout = projects.some(
    (each) => !each.ignores?.(SERVER_NAME) && definitionsIn(reader, each).some(({ name }) => name === SERVER_NAME),
  );
  return [...projects.slice(0, -1), { ...user, optional: canDoWithout }, ...projects.slice(-1)];
}

/** A folder has one file: the first that exists. Its servers may also stand at the top, with no key around them. */
function projectSource({ host, settings }: Reader, folder: string): Source {
  const at = (name: string): string => pathsOf(host).join(folder, name);
  const name = PROJECT_FILES.find((each) => host.files.info(at(each))) ?? '.mcp.json';
  const usual = inProject('project', at(name), { folder, borrowed: name === '.mcp.json' });
  const root = settings(at(name), usual.target.syntax);
  const isEntry = (value: Json): boolean => isObject(value) && (value.command ?? value.url) !== undefined;
  return root.mcpServers === undefined && Object.values(root).some(isEntry) ? { ...usual, key: [] } : usual;
}
