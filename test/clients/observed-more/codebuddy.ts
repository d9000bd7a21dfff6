import { AUTH, HOME, OLD_URL, PROXY, TOKEN, URL } from '../../support/scenario.ts';

const USER = '.codebuddy/.mcp.json';
const RIGHT = { type: 'http', url: URL, headers: AUTH };
const list = (narraleaf, others) => ({ mcpServers: { ...others, narraleaf } });
const user = (entry, env) => ({ files: { [USER]: list(entry) }, env });
const TEXT = JSON.stringify(list(RIGHT));
const header = (Authorization, env) => user({ ...RIGHT, headers: { Authorization } }, env);
const permitting = (permissions) => ({ files: { [USER]: TEXT, '.codebuddy/settings.json': { permissions } } });
const local = (record) => ({ files: { [USER]: TEXT, '.codebuddy.json': { projects: { [`${HOME}/work`]: record } } } });

// Cases of `[description, whether CodeBuddy connects, setup]`. An unknown `type` and a broken `.mcp.json` in the
// working folder are not tested: CodeBuddy never responds in those two cases, so there is no result to record.
export default [
  ['a BOM, a comment and a trailing comma', true, { files: { [USER]: `\uFEFF// mine\n${TEXT.replace(/}$/, ',}')}` } }],
  ['no type, and an invalid neighbour', true, { files: { [USER]: list({ url: URL, headers: AUTH }, { other: {} }) } }],
  ["the IDE's file alone", true, { files: { '.codebuddy/mcp.json': TEXT } }],
  ['its oldest file alone', true, { files: { '.codebuddy.json': TEXT } }],
  ['an older file behind a newer one', false, { files: { [USER]: {}, '.codebuddy/mcp.json': TEXT } }],
  ['a variable in lower case', false, header('Bearer ${t}', { t: TOKEN })],
  [
    'a variable from its settings',
    false,
    { files: { ...header('Bearer ${T}').files, '.codebuddy/settings.json': { env: { T: TOKEN } } } },
  ],
  ["the user's disabledMcpServers", true, { files: { [USER]: { ...list(RIGHT), disabledMcpServers: ['narraleaf'] } } }],
  ["a folder's disabledMcpServers", false, local({ disabledMcpServers: ['narraleaf'] })],
  ["a folder's old port", false, local(list({ ...RIGHT, url: OLD_URL }))],
  ['a right .mcp.json that is not approved', false, { files: { [USER]: TEXT, 'work/.mcp.json': TEXT } }],
  [
    'an approved mcp.json',
    true,
    {
      files: { 'work/mcp.json': TEXT, 'work/.codebuddy/settings.local.json': { enabledMcpjsonServers: ['narraleaf'] } },
    },
  ],
  ['HTTP_PROXY', true, user(RIGHT, { HTTP_PROXY: PROXY, HTTPS_PROXY: PROXY })],
];

export const toolRules = [
  ['a denied server', 'refused', permitting({ deny: ['mcp__narraleaf__*'] })],
  ['a denied pattern', 'asks', permitting({ deny: ['mcp__narraleaf__b*'] })],
  [
    'an allowed server',
    'allowed',
    { ...permitting({ allow: ['mcp__narraleaf'] }), env: { CODEBUDDY_DEFER_TOOL_LOADING: 'false' } },
  ],
];
