import { appDataDir, inHome, pathsOf } from '../../../platform/paths.ts';
import { clientFiles } from '../../client-files.ts';
import { defineClient } from '../../define-client.ts';
import { COMMON_KEYS, typedHttp } from '../../dialects/common.ts';
import { editorLaunches, inEditorWindows } from '../../logs/find-files.ts';
import { editorMessage } from '../../logs/messages.ts';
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
  log: {
    knownBy: 'reported',
    files(host, { name }) {
      const { join } = pathsOf(host);
      const dir = join(appDataDir(host), 'Cursor');
      return [
        ...editorLaunches(host, dir).map((launch) => join(launch, `mcp-server-user-${name}.log`)),
        ...inEditorWindows(host, dir, 'exthost', 'anysphere.cursor-mcp', `MCP user-${name}.log`),
      ];
    },
    message: editorMessage,
    // Cursor's "Successfully connected" does not count as success, because it is also logged after "Unauthorized".
    wording: {
      connected: /^(?:(?:\[V2 FSM\] )?connection:connect_success|(?:listOfferings: )?Found [1-9]\d* tools)/,
      failed: /^(?:Connection failed: |(?:\[V2 FSM\] )?connection:\w+.*conn=failed[^>]*$|MCP OAuth needsAuth)/,
    },
  },
  noCallCauses: ['chat-mode', 'tool-switches'],
  dialect: {
    keys: KEYS,
    // Cursor detects a URL's transport by itself, so any `type` other than `sse` counts as HTTP.
    transport(raw) {
      if (raw.command !== undefined) return transportOf(KEYS, raw, 'stdio');
      return transportOf(KEYS, raw, raw.type === 'sse' ? 'sse' : 'http');
    },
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
