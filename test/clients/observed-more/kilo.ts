import { AUTH, OLD_URL, PROXY, TOKEN, URL } from '../../support/scenario.ts';

const USER = '.config/kilo/kilo.json';
const RIGHT = { type: 'remote', url: URL, headers: AUTH, oauth: false };
const OLD = { ...RIGHT, url: OLD_URL };
const BY_VARIABLE = { ...RIGHT, headers: { Authorization: 'Bearer {env:T}' } };
const list = (narraleaf, others) => ({ mcp: { ...others, narraleaf } });
const user = (entry, env) => ({ files: { [USER]: list(entry) }, env });
const both = (own, project, file = 'work/kilo.json') => ({ files: { [USER]: list(own), [file]: list(project) } });
const older = (type) => ({ mcpServers: { narraleaf: { type, url: URL, headers: AUTH } } });

export default [
  ['an invalid neighbour', false, { files: { [USER]: list(RIGHT, { other: {} }) } }],
  [
    "a provider's key in a missing file",
    false,
    { files: { [USER]: { ...list(RIGHT), provider: { x: { options: { apiKey: '{file:./gone}' } } } } } },
  ],
  ['disabled: true', true, user({ ...RIGHT, disabled: true })],
  ['a variable', true, user(BY_VARIABLE, { T: TOKEN })],
  ["a variable in a project's headers", false, { files: { 'work/kilo.json': list(BY_VARIABLE) }, env: { T: TOKEN } }],
  ["the old port in a project's opencode.json", false, both(RIGHT, OLD, 'work/opencode.json')],
  ["the old port in a project's .kilo folder", false, both(RIGHT, OLD, 'work/.kilo/kilo.jsonc')],
  ['a project with the same address and no headers', true, both(RIGHT, { type: 'remote', url: URL })],
  ['a project with another address and no headers', false, both(OLD, { type: 'remote', url: URL, oauth: false })],
  ["a project's invalid entry", true, both(RIGHT, { ...RIGHT, type: 'http' })],
  ["a project's damaged file", true, { files: { [USER]: list(RIGHT), 'work/kilo.json': '{"a" 1}' } }],
  ['a project that switches it off', false, both(RIGHT, { enabled: false })],
  ['~/.kilo over a project', true, { files: { '.kilo/kilo.json': list(RIGHT), 'work/kilo.json': list(OLD) } }],
  ["a project's older file", true, { files: { 'work/.kilocode/mcp.json': older('sse') } }],
  ['HTTP_PROXY', false, user(RIGHT, { HTTP_PROXY: PROXY })],
  ['ALL_PROXY', true, user(RIGHT, { ALL_PROXY: PROXY })],
  ['an exempt network', false, user(RIGHT, { HTTP_PROXY: PROXY, NO_PROXY: '127.0.0.0/8' })],
];
