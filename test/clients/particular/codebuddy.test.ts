import { expect, test } from 'vitest';
import { makeHost } from '../../support/host.ts';
import { AUTH, look, URL } from './support.ts';

const ALLOWED = { permissions: { allow: ['mcp__narraleaf'] } };

function withSettings(settings, keys = {}, env = {}) {
  const machine = makeHost('linux', { env });
  machine.write('.codebuddy/.mcp.json', { mcpServers: { narraleaf: { url: URL, headers: AUTH, ...keys } } });
  machine.write('.codebuddy/settings.json', settings);
  return look(machine, 'codebuddy');
}

test.each([
  ['asks', ALLOWED, {}, {}],
  ['allowed', ALLOWED, { defer_loading: false }, {}],
  ['allowed', ALLOWED, {}, { CODEBUDDY_DEFER_TOOL_LOADING: '0' }],
  ['asks', ALLOWED, { defer_loading: true }, { CODEBUDDY_DEFER_TOOL_LOADING: 'false' }],
  ['allowed', { ...ALLOWED, deferToolLoading: false }, {}, {}],
  ['allowed', { permissions: { allow: ['mcp__narraleaf', 'DeferExecuteTool'] } }, {}, {}],
  ['asks', {}, { defer_loading: false }, {}],
])('a tool is judged as %s with the settings %j, the keys %j and the variables %j', (verdict, settings, keys, env) => {
  expect(withSettings(settings, keys, env).accessTo('build').verdict).toBe(verdict);
});

test('pre-approval allows the server and has its tools called directly', () => {
  expect(withSettings({}).preApproval()).toMatchObject([
    { path: ['permissions', 'allow'], value: ['mcp__narraleaf'] },
    { path: ['mcpServers', 'narraleaf', 'defer_loading'], value: false },
  ]);
  expect(withSettings(ALLOWED, { defer_loading: false }).preApproval()).toEqual([]);
});
