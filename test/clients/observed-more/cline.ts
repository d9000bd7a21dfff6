import { AUTH, HOME, PROXY, STALE, STUDIO, TOKEN, URL } from '../../support/scenario.ts';

const USER = '.cline/data/settings/cline_mcp_settings.json';
const RIGHT = { type: 'streamableHttp', url: URL, headers: AUTH };
const list = (narraleaf, others) => ({ mcpServers: { ...others, narraleaf } });
const user = (entry, env) => ({ files: { [USER]: list(entry) }, env });
const TEXT = JSON.stringify(list(RIGHT));

export default [
  ['a BOM', false, { files: { [USER]: `\uFEFF${TEXT}` } }],
  ['a comment', false, { files: { [USER]: `// mine\n${TEXT}` } }],
  ['a neighbour of type http', false, { files: { [USER]: list(RIGHT, { other: { type: 'http', url: URL } }) } }],
  [
    'a nested neighbour',
    true,
    { files: { [USER]: list(RIGHT, { other: { transport: { type: 'stdio', command: 'x' } } }) } },
  ],
  ['no type', false, user({ url: URL, headers: AUTH })],
  ['transportType http', true, user({ transportType: 'http', url: URL, headers: AUTH })],
  ['a nested entry', true, user({ transport: RIGHT })],
  ['a nested bridge', true, user({ transport: { type: 'stdio', command: STUDIO, args: ['--mcp-stdio'] } })],
  ['a nested entry with no type', false, user({ transport: { command: STUDIO, args: ['--mcp-stdio'] } })],
  ['a stale nested entry beside right keys', false, user({ ...RIGHT, transport: { ...RIGHT, headers: STALE } })],
  [
    'a nested entry with its headers outside',
    false,
    user({ headers: AUTH, transport: { type: RIGHT.type, url: URL } }),
  ],
  ['a nested entry of type http beside right keys', true, user({ ...RIGHT, transport: { ...RIGHT, type: 'http' } })],
  ['a nested entry that is switched off', false, user({ transport: RIGHT, disabled: true })],
  ['the error that it noted last time', true, user({ ...RIGHT, oauth: { lastError: 'Unauthorized' } })],
  ['oauth: false', false, user({ ...RIGHT, oauth: false })],
  ['a timeout that is no number', true, user({ ...RIGHT, timeout: 'long' })],
  ['a name in the address', true, user({ ...RIGHT, url: URL.replace('//', '//me:x@') })],
  ['a Host header', false, user({ ...RIGHT, headers: { ...AUTH, Host: 'example.test' } })],
  ["the extension's variable", false, user({ ...RIGHT, headers: { Authorization: 'Bearer ${env:T}' } }, { T: TOKEN })],
  ['CLINE_MCP_SETTINGS_PATH', true, { files: { 'a.json': TEXT }, env: { CLINE_MCP_SETTINGS_PATH: `${HOME}/a.json` } }],
  ['~/.cline/mcp.json', false, { files: { '.cline/mcp.json': TEXT } }],
  ['a file with another name beside its own', false, { files: { '.cline/data/settings/mcp_settings.json': TEXT } }],
  ['its file one folder up', false, { files: { '.cline/settings/cline_mcp_settings.json': TEXT } }],
  ['HTTP_PROXY', true, user(RIGHT, { HTTP_PROXY: PROXY })],
  ['ALL_PROXY', true, user(RIGHT, { ALL_PROXY: PROXY })],
];
