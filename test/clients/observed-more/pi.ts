import { AUTH, HOME, OLD_URL, PROXY, TOKEN, URL } from '../../support/scenario.ts';

const USER = '.pi/agent/mcp.json';
const PROJECT = 'work/.pi/mcp.json';
const RIGHT = { url: URL, headers: AUTH };
const TRUST = { '.pi/agent/trust.json': { [HOME]: true } };
const list = (narraleaf, others) => ({ mcpServers: { ...others, narraleaf } });
const user = (entry, env) => ({ files: { [USER]: list(entry) }, env });
const both = (own, project, more = TRUST) => ({ files: { [USER]: list(own), [PROJECT]: list(project), ...more } });
const header = (Authorization) => user({ url: URL, headers: { Authorization } }, { T: TOKEN });
const TEXT = JSON.stringify(list(RIGHT));

export default [
  ['a BOM', true, { files: { [USER]: `\uFEFF${TEXT}` } }],
  ['a comment', false, { files: { [USER]: `// mine\n${TEXT}` } }],
  ['an invalid neighbour', true, { files: { [USER]: list(RIGHT, { other: {} }) } }],
  ['type sse', false, user({ ...RIGHT, type: 'sse' })],
  ['type streamableHttp', false, user({ ...RIGHT, type: 'streamableHttp' })],
  ['a command beside the address', true, user({ ...RIGHT, command: 'missing' })],
  ['a timeout of 0', false, user({ ...RIGHT, timeout: 0 })],
  ['an unknown exposure', false, user({ ...RIGHT, exposure: 'all' })],
  ['disabled: true', true, user({ ...RIGHT, disabled: true })],
  ['enabled: false', false, user({ ...RIGHT, enabled: false })],
  ['a bare variable', true, header('Bearer $T')],
  ['a fallback', false, header('Bearer ${T:-x}')],
  ['a variable in the address', false, user({ ...RIGHT, url: URL.replace('mcp', '${P}') }, { P: 'mcp' })],
  ['a moved folder', true, { files: { 'moved/mcp.json': TEXT }, env: { PI_CODING_AGENT_DIR: '~/moved' } }],
  ["a trusted project's old port", false, both(RIGHT, { ...RIGHT, url: OLD_URL })],
  ["an untrusted project's old port", true, both(RIGHT, { ...RIGHT, url: OLD_URL }, {})],
  ["a project's invalid entry", true, both(RIGHT, { ...RIGHT, type: 'sse' })],
  ['a project that switches it off', false, both(RIGHT, { enabled: false })],
  ['a project that switches it on', true, both({ ...RIGHT, enabled: false }, { enabled: true })],
  ['HTTP_PROXY', false, user(RIGHT, { HTTP_PROXY: PROXY })],
  ['HTTP_PROXY beside an empty http_proxy', true, user(RIGHT, { HTTP_PROXY: PROXY, http_proxy: '' })],
  ['http_proxy beside an empty HTTP_PROXY', false, user(RIGHT, { HTTP_PROXY: '', http_proxy: PROXY })],
  ['HTTPS_PROXY', true, user(RIGHT, { HTTPS_PROXY: PROXY })],
  ['an exempt address', true, user(RIGHT, { HTTP_PROXY: PROXY, NO_PROXY: 'localhost 127.0.0.1' })],
  ['a proxy in its settings', false, { files: { [USER]: TEXT, '.pi/agent/settings.json': { httpProxy: PROXY } } }],
];

export const toolRules = [
  ['a hidden pattern', 'hidden', user({ ...RIGHT, toolExposure: { 'bu*': 'hidden' } })],
  [
    'one tool of a hidden server',
    'allowed',
    user({ ...RIGHT, exposure: 'hidden', toolExposure: { build: 'codemode' } }),
  ],
  ['a project that hides the server', 'hidden', both(RIGHT, { exposure: 'hidden' })],
];
