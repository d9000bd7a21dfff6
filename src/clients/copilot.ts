import { jsonLines } from '../model/json-lines.ts';
import { objectAt, stringsAt } from '../model/json.ts';
import { SERVER_NAME } from '../model/studio-link.ts';
import { JSONC } from '../model/syntax.ts';
import { repositoryOf } from '../platform/git.ts';
import type { Host } from '../platform/host.ts';
import { inHome, isWithin, pathsOf } from '../platform/paths.ts';
import type { Block, Client, Source } from './client.ts';
import { foldersDownFrom, foldersHolding, pathFromVariable, sourceMaker } from './places.ts';
import { COMMON_FIELDS, STRINGS, transportByType } from './reading/dialect.ts';
import type { Reader } from './reading/reader.ts';

const PROJECT_FILES = ['.github/mcp.json', '.mcp.json'];
const source = sourceMaker('copilot', { ...JSONC, empty: false }, ['mcpServers']);

export const copilot: Client = {
  id: 'copilot',
  program: 'copilot',
  traces: (host) => [userPath(host, '')],
  logName: /copilot/i,
  merge: 'first-valid',
  dialect: {
    transport: (raw) =>
      transportByType(raw, { http: 'http', 'streamable-http': 'http', sse: 'sse', stdio: 'stdio', local: 'stdio' }),
    fields: { ...COMMON_FIELDS, tools: STRINGS },
    headersKey: 'headers',
    envKey: 'env',
    variables: { pattern: /\$(?:(?<bare>\w+)|\{(?<name>\w+)(?::-(?<fallback>[^}]*))?\})/g, unset: 'literal' },
    http: (url) => ({ type: 'http', url }),
    // Not `local`, its own word for this: Claude Code and VS Code read the same files.
    stdio: (command, args) => ({ type: 'stdio', command, args }),
  },
  sources: (reader, folder) => [
    userSource(reader.host),
    ...(folder === undefined ? [] : projectSources(reader, folder)),
  ],
  destinations: ({ host }) => ({
    user: userSource(host),
    project: source('project', pathsOf(host).join(host.cwd, '.mcp.json'), { folder: host.cwd }),
  }),
  decoys: ({ host }) => [
    { ...source('user', inHome(host, '.copilot', 'mcp-config.json')), keep: true },
    ...['mcp.json', 'config.json', 'settings.json'].map((name) => source('user', userPath(host, name))),
  ],
  folders: (reader) => foldersHolding(reader.host, trustedFolders(reader), PROJECT_FILES),
  block({ host, settings }, { name }) {
    const file = userPath(host, 'settings.json');
    const isListed = stringsAt(settings(file), ['disabledMcpServers']).includes(name);
    return isListed ? { reason: 'listed', file, key: 'disabledMcpServers' } : undefined;
  },
  proxy: {
    variables: ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy'],
    exemptions: ['NO_PROXY', 'no_proxy'],
  },
  // It connects only for a prompt, so its model is the dead end. A version too old for that refuses the last flag.
  question: {
    args: ['-p', 'hi', '--output-format', 'json', '--no-auto-update', '--disable-client-telemetry'],
    env: (home, deadEnd) => ({
      COPILOT_HOME: home,
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: deadEnd,
      COPILOT_MODEL: 'none',
    }),
    connects: (stdout) =>
      jsonLines(stdout)
        .filter(({ type }) => type === 'session.mcp_server_status_changed')
        .map((event) => objectAt(event, ['data']))
        .filter(({ serverName, status }) => serverName === SERVER_NAME && status !== 'pending')
        .map(({ status }) => status === 'connected')[0],
  },
};

function userPath(host: Host, name: string): string {
  return pathsOf(host).join(pathFromVariable(host, 'COPILOT_HOME') ?? inHome(host, '.copilot'), name);
}

function userSource(host: Host): Source {
  return source('user', userPath(host, 'mcp-config.json'));
}

function trustedFolders({ host, settings }: Reader): string[] {
  return stringsAt(settings(userPath(host, 'config.json')), ['trustedFolders']);
}

function projectSources(reader: Reader, folder: string): Source[] {
  const { host } = reader;
  const isTrusted = trustedFolders(reader).some((trusted) => isWithin(host, trusted, folder));
  const block: Block | undefined = isTrusted ? undefined : { reason: 'untrusted' };
  return foldersDownFrom(host, repositoryOf(host, folder)?.root ?? folder, folder).flatMap((each) =>
    PROJECT_FILES.map((name) =>
      source('project', pathsOf(host).join(each, name), {
        folder: each,
        optional: true,
        borrowed: name === '.mcp.json',
        ignores: () => block,
      }),
    ),
  );
}
