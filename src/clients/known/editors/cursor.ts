import { appDataDir, inHome, pathsOf } from '../../../platform/paths.ts';
import { clientFiles } from '../../client-files.ts';
import { defineClient } from '../../define-client.ts';
import { COMMON_KEYS, typedHttp } from '../../dialects/common.ts';
import { skillsIn } from '../../places.ts';
import { transportOf } from '../../reading/dialect.ts';
import { EDITOR_VARIABLES } from '../../reading/variables.ts';

const KEYS = { ...COMMON_KEYS, others: ['envFile'] };

const { source, sources, destinations } = clientFiles('cursor', {
  userDir: '.cursor',
  projectFile: '.cursor/mcp.json',
});

export const cursor = defineClient({
  id: 'cursor',
  name: 'Cursor',
  knownFrom: { read: 'documents' },
  words: { projectFolders: ['.cursor'], pathNames: ['Cursor'] },
  program: 'cursor',
  traces: (host) => [inHome(host, '.cursor'), pathsOf(host).join(appDataDir(host), 'Cursor')],
  logName: /^cursor/i,
  dialect: {
    keys: KEYS,
    // Cursor finds the transport of a `url` by itself, whatever else `type` says.
    transport: (raw) =>
      transportOf(KEYS, raw, raw.command === undefined ? (raw.type === 'sse' ? 'sse' : 'http') : 'stdio'),
    variables: EDITOR_VARIABLES,
    http: typedHttp,
  },
  sources,
  destinations,
  unreadFiles: ({ host }) =>
    [
      inHome(host, '.cursor', 'settings.json'),
      inHome(host, '.cursor', '.mcp.json'),
      ...['mcp.json', 'settings.json'].map((name) => pathsOf(host).join(appDataDir(host), 'Cursor', 'User', name)),
    ].map((file) => source('user', file)),
  toolUse: { skillFolders: ({ host }, folder) => skillsIn(host, ['.agents', '.cursor', '.claude'], folder) },
  proxy: { variables: ['http_proxy', 'HTTP_PROXY'], unconfirmed: true },
});
