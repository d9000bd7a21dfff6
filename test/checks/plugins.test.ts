import { expect, test } from 'vitest';
import { judgePlugins } from '../../src/checks/plugins/plugins.ts';
import { ownerLookup, pluginStates } from '../../src/studio/plugin-state.ts';
import { readPlugins } from '../../src/studio/plugins.ts';
import { locateProfile } from '../../src/studio/profile.ts';
import { makeHost } from '../support/host.ts';
import { registryOf } from '../support/studio-files.ts';

const NOW = new Date('2026-12-01T09:15:00Z');
const TOOL = 'acme_voice_kit__speak';
const project = (name, ...pluginTools) => ({ name, path: `/novels/${name}`, pluginTools });
const voice = (record = {}) => registryOf({ 'acme.voice-kit': { tools: ['speak'], ...record } });

function judge(registry, { blocked = [], projects = [project('garden')], wanted = false } = {}) {
  const { host, write } = makeHost('linux');
  write('.config/NarraLeaf Studio/plugins/plugin-registry.json', registry);
  const installed = readPlugins(host, locateProfile(host));
  const events = wanted ? [{ at: NOW.getTime(), kind: 'call', tool: TOOL, code: 'unknown_tool' }] : [];
  return judgePlugins({ plugins: { installed, blocked, projects, tools: [] }, activity: { events }, now: NOW }).map(
    ({ id, details }) => [id, details],
  );
}

test.each([
  ['is loaded', voice(), { projects: [project('garden', TOOL)] }],
  ['is not used by the open project', voice(), {}],
  ['is disabled, but has no agent tools', voice({ tools: [], enabled: false }), {}],
  [
    'is loaded in every project that has finished opening',
    voice(),
    { projects: [project('garden', TOOL), { ...project('sea'), notAnswering: true }] },
  ],
  ['failed, but has no agent tools', voice({ tools: [], lastError: 'boom' }), {}],
  ['has an old error, but offers its tools', voice({ lastError: 'boom' }), { projects: [project('garden', TOOL)] }],
  ['was switched off and then uninstalled', registryOf({}), { blocked: ['acme.voice-kit'] }],
  ['has a record that says nothing of approval', voice({ grantedManifestVersion: undefined }), {}],
])('the diagnosis is silent about a plugin that %s', (_, registry, state) => {
  expect(judge(registry, state)).toEqual([]);
});

test.each([
  [voice({ lastError: 'boom\n  at x' }), {}, 'plugin.failed', { reason: 'error', error: 'boom' }],
  [voice({ grantedManifestVersion: null }), {}, 'plugin.failed', { reason: 'unauthorized' }],
  [voice({ enabled: false }), {}, 'plugin.failed', { reason: 'disabled' }],
  [voice(), { wanted: true }, 'plugin.not-loaded', { projects: ['garden'], installed: true }],
  [voice(), { blocked: ['acme.voice-kit'] }, 'plugin.tools-off', {}],
  [
    voice(),
    { projects: [project('garden', TOOL), project('sea')] },
    'plugin.other-project',
    { folders: ['/novels/garden'] },
  ],
])('a plugin that needs the author gets one finding (%#)', (registry, state, id, details) => {
  expect(judge(registry, state)).toEqual([[id, { plugin: 'acme.voice-kit', ...details }]]);
});

test.each([
  '{"plugin.rec',
  '[]',
  '{"plugins":[{"id":"acme.voice-kit"}]}',
  '{"plugin.records":{"acme.voice-kit":true}}',
])('with the registry %s, the settings still show a plugin that is switched off', (registry) => {
  expect(judge(registry, { blocked: ['acme.voice-kit'] })).toEqual([
    ['plugin.tools-off', { plugin: 'acme.voice-kit' }],
  ]);
});

test('ten times as many plugins are read no more than ten times as often', () => {
  const readsFor = (count) => {
    let reads = 0;
    const ids = Array.from({ length: count }, (_, index) => `kit${index}`);
    const counted = (plugin) => new Proxy(plugin, { get: (target, key) => ((reads += 1), target[key]) });
    const installed = ids.map((id) => counted({ id, tools: [`${id}__speak`] }));
    const tools = ids.map((id) => `${id}__speak`);
    const states = pluginStates({ installed, blocked: [], projects: [project('garden', ...tools)], tools });
    expect(states.map(({ offered }) => offered)).toEqual(tools.map((tool) => [tool]));
    return reads;
  };
  expect(readsFor(100)).toBeLessThanOrEqual(readsFor(10) * 10);
});

test.each([
  ['a_b__run', 'a-b'],
  ['a_b__other', 'a.b'],
  ['x__y__run', 'x__y'],
  ['z___run', 'z_'],
  ['story_show', undefined],
])('the tool %s belongs to the plugin %s', (tool, id) => {
  const plugins = ['a.b', 'a-b', 'x__y', 'x', 'z_'].map((each) => ({
    id: each,
    tools: each === 'a-b' ? ['a_b__run'] : [],
  }));
  expect(ownerLookup(plugins)(tool)?.id).toBe(id);
});
