import * as v from 'valibot';
import { objectAt } from '../../../model/json.ts';
import { STRICT_JSON } from '../../../model/syntax.ts';
import { inHome } from '../../../platform/paths.ts';
import { clientFiles, keptByRepairs } from '../../client-files.ts';
import { defineClient } from '../../define-client.ts';
import { COMMON_FIELDS, typedHttp, typedStdio } from '../../dialects/common.ts';
import { invalid } from '../../entry.ts';
import { repositoryFolders, skillsIn } from '../../places.ts';
import type { Reader } from '../../reading/reader.ts';
import type { Source } from '../../source.ts';

const PROJECT_FILE = '.zcode/config.json';
/** Matches the keys that ZCode accepts in a server's entry, old spellings included. Any other key drops the server. */
const KNOWN_KEY =
  /^(?:type|command|args|cwd|env|environment|url|headers|http_headers|oauth|enabled?|timeout(?:Ms)?|startup_timeout_sec|alwaysLoad|isolation|protocolVersion)$/;

const { source, userSource, projectSource } = clientFiles('zcode', {
  syntax: STRICT_JSON,
  key: ['mcp', 'servers'],
  userDir: '.zcode',
  userFile: 'cli/config.json',
  projectFile: PROJECT_FILE,
});

/**
 * ZCode's MCP config rules, taken from `config/schema.ts` and `mcp/index.ts` under
 * `apps/zcode-cli/packages/adapters/src` in github.com/zai-org/ZCode.
 */
export const zcode = defineClient({
  id: 'zcode',
  name: 'ZCode',
  knownFrom: { read: 'source' },
  // We cannot tell which config files ZCode uses: a project's file needs an approval that no known file records.
  unconfirmed: ['files', 'precedence'],
  publicNames: { projectFolders: ['.zcode'], pathNames: ['cli', 'zcode.json'], keys: ['servers', 'enable'] },
  program: 'zcode',
  installPaths: (host) => [inHome(host, '.zcode')],
  dialect: {
    types: { http: 'http', remote: 'http', sse: 'sse', stdio: 'stdio' },
    fields: { ...COMMON_FIELDS, enabled: v.boolean(), timeoutMs: v.pipe(v.number(), v.gtValue(0)) },
    possibleProblem(raw) {
      const unknown = Object.keys(raw).find((key) => !KNOWN_KEY.test(key));
      return unknown === undefined ? undefined : invalid('bad-value', unknown);
    },
    switchedOff: (raw = {}) => ['enabled', 'enable'].find((key) => raw[key] === false),
    http: typedHttp,
    stdio: typedStdio,
  },
  sources: (reader, folder) => [
    userSourceInUse(reader),
    ...repositoryFolders(reader.host, folder).flatMap((each) =>
      ['zcode.json', PROJECT_FILE].map((name) => projectSource(reader.host, each, name)),
    ),
  ],
  destinations: (reader) => ({ user: userSourceInUse(reader), project: projectSource(reader.host, reader.host.cwd) }),
  unreadFiles: (reader) => (hasServers(reader, userSource(reader.host)) ? [keptByRepairs(fallbackSource(reader))] : []),
  toolUse: {
    callLimit: { defaults: 30_000, setting: { key: 'timeoutMs', unitMs: 1 }, knownBy: 'read' },
    skillFolders: ({ host }) => skillsIn(host, ['.zcode']),
  },
});

/**
 * Returns the user-level config file that ZCode uses: its own, or `~/.agents/mcp.json` if only that one has servers. We
 * add Studio's entry to the file in use. Adding it to ZCode's own file while that has no servers would make ZCode
 * ignore the user's servers in `~/.agents/mcp.json`.
 */
function userSourceInUse(reader: Reader): Source {
  const own = userSource(reader.host);
  const fallback = fallbackSource(reader);
  const usesFallback =
    reader.source(own).kind !== 'damaged' && !hasServers(reader, own) && hasServers(reader, fallback);
  return usesFallback ? fallback : own;
}

function fallbackSource({ host }: Reader): Source {
  return source('user', inHome(host, '.agents', 'mcp.json'), { key: ['mcpServers'], borrowed: true });
}

function hasServers(reader: Reader, { target, key }: Source): boolean {
  return Object.keys(objectAt(reader.settings(target.file), key)).length > 0;
}
