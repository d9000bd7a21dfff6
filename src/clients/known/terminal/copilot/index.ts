import * as v from 'valibot';
import { isObject, type Json } from '../../../../model/json.ts';
import { SERVER_NAME } from '../../../../model/of-studio/link.ts';
import { STRICT_JSON } from '../../../../model/syntax.ts';
import { repositoryOf } from '../../../../platform/git.ts';
import { variable, type Env } from '../../../../platform/host.ts';
import { inHome, pathsOf } from '../../../../platform/paths.ts';
import { keptByRepairs } from '../../../client-files.ts';
import { defineClient } from '../../../define-client.ts';
import { COMMON_FIELDS, COMMON_TYPES, disabledWhen, typedHttp, typedStdio } from '../../../dialects/common.ts';
import { foldersHolding, repositoryFolders, skillsIn, sourceMaker } from '../../../places.ts';
import { MILLISECONDS, STRINGS } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { BRACED_OR_BARE } from '../../../reading/variables.ts';
import { definitionsIn } from '../../../resolving/definitions.ts';
import type { Server } from '../../../resolving/server.ts';
import { joinedListAt, readLayer, strongestAt } from '../../../settings/layers.ts';
import { listedBlock, serverPolicyBlock } from '../../../settings/server-lists.ts';
import type { Block, Source } from '../../../source.ts';
import { connectionTest } from './connection-test.ts';
import { pluginSources } from './plugins.ts';
import {
  isTrusted,
  managedFile,
  settingsOf,
  sideFileAt,
  source,
  trustedFolders,
  userDir,
  userPath,
  userSource,
} from './settings.ts';
import { toolAccess } from './tool-access.ts';

const PROXY_VARIABLES = ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy'];
const PROJECT_FILES = ['.mcp.json', '.github/mcp.json'];
/** Describes a project's Copilot CLI config file as strict JSON: no byte-order mark, comment or trailing comma. */
const strictSource = sourceMaker('copilot', { ...STRICT_JSON, empty: true }, ['mcpServers']);

export const copilot = defineClient({
  id: 'copilot',
  name: 'Copilot CLI',
  knownFrom: { ran: '1.0.102' },
  publicNames: {
    projectFolders: ['.copilot', '.github'],
    pathNames: ['copilot', 'mcp-config.json', 'permissions-config.json', 'managed-settings.json', 'installed-plugins'],
    keys: ['locations', 'tool_approvals'],
    variables: ['COPILOT_HOME'],
  },
  program: 'copilot',
  installPaths: (host) => [userDir(host)],
  logName: /copilot/i,
  merge: 'first-valid',
  dialect: {
    types: { ...COMMON_TYPES, local: 'stdio' },
    // `url` must be valid as written (no `${PORT}`), because Copilot CLI validates it before expanding variables.
    fields: {
      ...COMMON_FIELDS,
      url: v.pipe(v.string(), v.url()),
      tools: STRINGS,
      excludeTools: STRINGS,
      timeout: MILLISECONDS,
    },
    request: { native: true, sendsHost: true, literalUrl: true },
    switchedOff: disabledWhen('disabled', true),
    variables: BRACED_OR_BARE,
    http: typedHttp,
    // We write the type `stdio` and not Copilot CLI's own `local`, because Claude Code and VS Code read the same files.
    stdio: typedStdio,
  },
  sources: (reader, folder) => [...pluginSources(reader, folder), ...ownSources(reader, folder)],
  destinations: (reader) => ({ user: userSource(reader.host), project: projectSource(reader, reader.host.cwd) }),
  unreadFiles: ({ host }) => [
    keptByRepairs(source('user', inHome(host, '.copilot', 'mcp-config.json'))),
    ...['mcp.json', 'config.json', 'settings.json'].map((name) => userSource(host, name)),
  ],
  folders: (reader) => foldersHolding(reader.host, trustedFolders(reader), PROJECT_FILES),
  toolUse: {
    passedJob: ['relay'],
    resultLimit: { bytes: 20_480, rest: 'in-file', knownBy: 'measured' },
    dropsInstructions: true,
    callLimit: { defaults: 180_000, setting: { key: 'timeout', unitMs: 1 }, knownBy: 'measured' },
    access: toolAccess,
    skillFolders,
  },
  block,
  sideFiles: (reader) => [sideFileAt(userPath(reader.host, 'settings.json')), managedFile(reader)],
  environment,
  proxy: {
    variables: PROXY_VARIABLES,
    emptyCounts: ['no_proxy'],
    understands: ['networks', 'ports', 'star', 'listed-star'],
  },
  connectionTest,
});

function block(reader: Reader, server: Server, folder?: string): Block | undefined {
  const listed = listedBlock(settingsOf(reader, folder), 'disabledMcpServers', server.name);
  const policy = serverPolicyBlock([readLayer(reader, managedFile(reader))], server);
  return listed ?? (policy && { ...policy, unconfirmed: true });
}

function environment(reader: Reader): Env {
  const { host } = reader;
  const proxyUrl = strongestAt(settingsOf(reader), 'proxyUrl')?.value;
  const hasOwn = PROXY_VARIABLES.some((name) => variable(host, name) !== undefined);
  return typeof proxyUrl === 'string' && !hasOwn ? { ...host.env, HTTPS_PROXY: proxyUrl } : host.env;
}

function skillFolders(reader: Reader, folder?: string): string[] {
  const { host } = reader;
  return [
    ...skillsIn(host, ['.agents', userDir(host)]),
    ...joinedListAt(settingsOf(reader), 'skillDirectories'),
    ...skillsIn(host, [], repositoryFolders(host, folder), ['.github', '.agents', '.claude']),
  ];
}

function ownSources(reader: Reader, folder?: string): Source[] {
  const { host } = reader;
  const user = userSource(host);
  if (folder === undefined) return [user];
  const mainRoot = repositoryOf(host, folder)?.mainRoot;
  const projects = repositoryFolders(host, folder).map((each): Source => {
    const block: Block | undefined = isTrusted(reader, each, mainRoot) ? undefined : { reason: 'untrusted' };
    return { ...projectSource(reader, each), optional: true, ignores: () => block };
  });
  // Copilot CLI skips a damaged user-level config. That is harmless (`optional`) if a trusted project lists Studio.
  const projectListsStudio = projects.some(
    (each) => !each.ignores?.(SERVER_NAME) && definitionsIn(reader, each).some(({ name }) => name === SERVER_NAME),
  );
  return [...projects.slice(0, -1), { ...user, optional: projectListsStudio }, ...projects.slice(-1)];
}

/** Returns a project's Copilot CLI config file and the key that lists its servers: `mcpServers` or the top level. */
function projectSource({ host, settings }: Reader, folder: string): Source {
  const at = (name: string): string => pathsOf(host).join(folder, name);
  const name = PROJECT_FILES.find((each) => host.files.info(at(each))) ?? '.mcp.json';
  const usual = strictSource('project', at(name), { folder, borrowed: name === '.mcp.json' });
  const root = settings(at(name), usual.target.syntax);
  const isEntry = (value: Json): boolean => isObject(value) && (value.command ?? value.url) !== undefined;
  return root.mcpServers === undefined && Object.values(root).some(isEntry) ? { ...usual, key: [] } : usual;
}
