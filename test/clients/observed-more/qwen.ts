import { AUTH, HOME, OLD_URL, PROXY, TOKEN, URL } from '../../support/scenario.ts';

const USER = '.qwen/settings.json';
const RIGHT = { httpUrl: URL, headers: AUTH };
const list = (narraleaf, others) => ({ mcpServers: { ...others, narraleaf } });
const user = (entry, env) => ({ files: { [USER]: list(entry) }, env });
const TEXT = JSON.stringify(list(RIGHT));
const withSettings = (settings, files) => ({ files: { [USER]: { ...list(RIGHT), ...settings }, ...files } });
const YOLO = { tools: { approvalMode: 'yolo' } };
const SHARED = { type: 'http', url: URL, headers: AUTH };

export default [
  ['a BOM and a comment', true, { files: { [USER]: `\uFEFF// mine\n${TEXT}` } }],
  ['a trailing comma', false, { files: { [USER]: TEXT.replace(/}$/, ',}') } }],
  ['httpUrl beside an old url', true, user({ ...RIGHT, type: 'sse', url: OLD_URL })],
  [
    'a variable from .env',
    true,
    { files: { [USER]: list({ httpUrl: URL, headers: { Authorization: 'Bearer $T' } }), '.qwen/.env': `T=${TOKEN}` } },
  ],
  ['a moved folder', true, { files: { 'moved/settings.json': TEXT }, env: { QWEN_HOME: '~/moved' } }],
  ['a pattern in mcp.excluded', false, withSettings({ mcp: { excluded: ['narra?eaf'] } })],
  ['an excluded pattern whose ? needs one more letter', true, withSettings({ mcp: { excluded: ['narraleaf?*'] } })],
  ['an excluded pattern whose ? is the last letter', false, withSettings({ mcp: { excluded: ['narralea?*'] } })],
  ['an allowed pattern whose ? needs one more letter', false, withSettings({ mcp: { allowed: ['*?narraleaf'] } })],
  ['an empty mcp.allowed', false, withSettings({ mcp: { allowed: [] } })],
  ['a right .mcp.json that is not approved', false, withSettings({}, { 'work/.mcp.json': list(SHARED) })],
  ["a project's broken settings", true, withSettings({}, { 'work/.qwen/settings.json': '{' })],
  [
    'a folder that is not trusted',
    false,
    withSettings(
      { security: { folderTrust: { enabled: true } } },
      { '.qwen/trustedFolders.json': { [HOME]: 'DO_NOT_TRUST' } },
    ),
  ],
  ['a folder with no rule of trust', false, withSettings({ security: { folderTrust: { enabled: true } } })],
  ['HTTPS_PROXY', false, user(RIGHT, { HTTPS_PROXY: PROXY, NO_PROXY: 'localhost' })],
  ['an exempt address', true, user(RIGHT, { HTTPS_PROXY: PROXY, NO_PROXY: 'localhost,127.0.0.1' })],
  ["Claude Code's form in .mcp.json", true, { files: { [USER]: YOLO, 'work/.mcp.json': list(SHARED) } }],
];

export const toolRules = [
  ['excludeTools', 'hidden', user({ ...RIGHT, excludeTools: ['build'] })],
  ['tools.disabled', 'hidden', withSettings({ tools: { disabled: ['mcp__narraleaf__build'] } })],
  ['a denied pattern', 'refused', withSettings({ permissions: { deny: ['mcp__narraleaf__b*'] } })],
  ['an allowed server', 'allowed', withSettings({ permissions: { allow: ['mcp__narraleaf'] } })],
];
