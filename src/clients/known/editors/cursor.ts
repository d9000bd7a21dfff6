import { inAppData, inHome } from '../../../platform/paths.ts';
import { clientFiles } from '../../client-files.ts';
import { defineClient } from '../../define-client.ts';
import { COMMON_KEYS, typedHttp } from '../../dialects/common.ts';
import { editorLog } from '../../logs/editor-log.ts';
import { skillsIn } from '../../places.ts';
import { transportOf } from '../../reading/dialect.ts';
import { EDITOR_VARIABLES } from '../../reading/variables.ts';

const KEYS = { ...COMMON_KEYS, others: ['envFile'] };

const files = clientFiles('cursor', {
  userDir: '.cursor',
  projectFile: '.cursor/mcp.json',
});

const log = editorLog({
  knownBy: 'reported',
  appDirs: (host) => [inAppData(host, 'Cursor')],
  launchFile: (name) => `mcp-server-user-${name}.log`,
  windowFile: (name) => `exthost/anysphere.cursor-mcp/MCP user-${name}.log`,
  // `connected` must not match "Successfully connected": Cursor logs that even after "Unauthorized".
  wording: {
    connected: /^(?:(?:\[V2 FSM\] )?connection:connect_success|(?:listOfferings: )?Found [1-9]\d* tools)/,
    failed: /^(?:Connection failed: |(?:\[V2 FSM\] )?connection:\w+.*conn=failed[^>]*$|MCP OAuth needsAuth)/,
  },
});

export const cursor = defineClient({
  id: 'cursor',
  name: 'Cursor',
  knownFrom: { read: 'documents' },
  files,
  publicNames: { pathNames: ['Cursor'] },
  program: 'cursor',
  installPaths: (host) => [inHome(host, '.cursor'), inAppData(host, 'Cursor')],
  log,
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
  unreadFiles: ({ host }) =>
    [
      inHome(host, '.cursor', 'settings.json'),
      inHome(host, '.cursor', '.mcp.json'),
      ...['mcp.json', 'settings.json'].map((name) => inAppData(host, 'Cursor', 'User', name)),
    ].map((file) => files.source('user', file)),
  toolUse: { skillFolders: ({ host }, folder) => skillsIn(host, ['.agents', '.cursor', '.claude'], folder) },
  proxy: { variables: ['http_proxy', 'HTTP_PROXY'], unconfirmed: true },
});
