import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { ACCOUNT, makeHome } from '../../support/home.ts';
import { logLine, registryOf, writeLog, writeRegistry } from '../../support/studio-files.ts';
import { GALLERY, startStudio, writeProfile } from '../../support/studio.ts';

const ID = 'narraleaf.gallery';
const TOOL = 'narraleaf_gallery__list';
const GARDEN = path.join('~', 'novels', 'garden');
const WITH_GALLERY = [{ name: 'garden', plugins: GALLERY }];
const gallery = (record = {}) => registryOf({ [ID]: { name: 'CG Gallery', tools: GALLERY[ID], ...record } });

async function homeWith(registry, options) {
  const home = makeHome();
  await startStudio(home, options);
  if (registry) writeRegistry(home, registry);
  return home;
}

async function reasonFor(home, name) {
  const { exit, json } = await home.run(['tools', name, '--json']);
  return [exit, ...json.findings.map(({ id, details }) => ({ id, ...details }))];
}

test('the built-in tools are listed, and each plugin with the projects that offer it', async () => {
  const home = await homeWith(gallery(), { projects: WITH_GALLERY });
  const { exit, json } = await home.run(['tools', '--json']);
  expect([exit, json.findings]).toEqual([0, []]);
  expect(json.tools).toContainEqual({ name: 'agent_status' });
  expect(json.tools).toContainEqual({ name: TOOL, plugin: ID, folders: [GARDEN] });
  const { stdout } = await home.run(['tools']);
  expect(stdout).toContain(`Plugin ${ID}, in ${GARDEN} (6)`);
  expect(stdout).not.toContain(ACCOUNT);
});

describe.each([
  ['is offered now', gallery(), { projects: WITH_GALLERY }, { id: 'plugin.stale-list', tools: [TOOL] }],
  ['has no open project', gallery(), { projects: [] }, { id: 'plugin.not-loaded', projects: [], installed: true }],
  ['is unused in the open project', gallery(), {}, { id: 'plugin.not-loaded', projects: ['garden'], installed: true }],
  ['is disabled', gallery({ enabled: false }), {}, { id: 'plugin.failed', reason: 'disabled' }],
  [
    'awaits approval',
    gallery({ grantedManifestVersion: '0.9.0' }),
    {},
    { id: 'plugin.failed', reason: 'unauthorized' },
  ],
  ['failed to load', gallery({ lastError: 'Boom' }), {}, { id: 'plugin.failed', reason: 'error', error: 'Boom' }],
  ['is switched off', gallery(), { projects: WITH_GALLERY, blockedPluginTools: [ID] }, { id: 'plugin.tools-off' }],
  [
    'is in one of two projects',
    gallery(),
    { projects: [...WITH_GALLERY, { name: 'sea' }] },
    { id: 'plugin.other-project', folders: [GARDEN] },
  ],
])('a plugin that %s', (_, registry, options, finding) => {
  test('gets that one reason, in each language', async () => {
    const home = await homeWith(registry, options);
    expect(await reasonFor(home, TOOL)).toEqual([0, { plugin: ID, ...finding }]);
    const [ja, zh] = await Promise.all(['ja', 'zh'].map((language) => home.run(['tools', ID, '--lang', language])));
    expect(ja.stdout).toMatch(new RegExp(`プラグイン ${ID}.*\\[${finding.id}]\\n +(→|->) .*[ぁ-ん]`));
    expect(zh.stdout).toMatch(new RegExp(`插件 ${ID}.*\\[${finding.id}]\\n +(→|->) .*[请让]`));
  });
});

test("a name may have any client's prefix, or be the plugin's id or name", async () => {
  const home = await homeWith(gallery({ enabled: false }));
  const prefixed = ['mcp__narraleaf__', 'mcp__my_studio__', 'mcp_narraleaf_', 'narraleaf_', 'narraleaf-', 'narraleaf.'];
  const names = [
    ...prefixed.map((prefix) => prefix + TOOL),
    `${ID}.list`,
    'NARRALEAF_GALLERY',
    'CG Gallery',
    'gallery',
    'add_entries',
  ];
  for (const name of names) {
    expect([name, ...(await reasonFor(home, name))]).toEqual([
      name,
      0,
      { id: 'plugin.failed', plugin: ID, reason: 'disabled' },
    ]);
  }
  expect(await reasonFor(home, 'mcp__narraleaf__agent_status')).toEqual([
    0,
    { id: 'plugin.stale-list', tools: ['agent_status'] },
  ]);
});

test('a name that nothing has fails with the nearest one, and a missing plugin is said to be missing', async () => {
  const home = await homeWith(registryOf({ [ID]: { tools: ['list'] }, 'acme.theme': {} }));
  expect(await reasonFor(home, 'agent_stauts')).toEqual([1, { id: 'tool.unknown', similar: ['agent_status'] }]);
  expect(await reasonFor(home, 'narraleaf_gallery__lsit')).toEqual([
    1,
    { id: 'tool.unknown', plugin: ID, similar: [TOOL] },
  ]);
  expect(await reasonFor(home, 'acme.theme')).toEqual([0, { id: 'plugin.no-tools', plugin: 'acme.theme' }]);
  expect((await home.run(['tools', 'mcp__narraleaf__acme_voice__speak'])).stdout).toContain(
    'No plugin acme_voice is installed',
  );
});

test.each([undefined, { plugins: [{ id: ID }] }])(
  'with the registry %j, the endpoint alone answers',
  async (registry) => {
    const home = await homeWith(registry, {
      projects: [...WITH_GALLERY, { name: 'sea' }],
      blockedPluginTools: ['acme.voice'],
    });
    expect(await reasonFor(home, ID)).toEqual([
      0,
      { id: 'plugin.other-project', plugin: 'narraleaf_gallery', folders: [GARDEN] },
    ]);
    expect(await reasonFor(home, 'acme_voice__speak')).toEqual([0, { id: 'plugin.tools-off', plugin: 'acme.voice' }]);
    expect(await reasonFor(home, 'acme_map__draw')).toEqual([
      0,
      { id: 'plugin.not-loaded', plugin: 'acme_map', projects: ['garden', 'sea'] },
    ]);
  },
);

test('while Studio is down it says so, and adds only what the files prove', async () => {
  const home = makeHome();
  writeProfile(home);
  writeRegistry(home, gallery());
  expect(await reasonFor(home, TOOL)).toMatchObject([1, { id: 'studio.not-running' }]);
  writeRegistry(home, gallery({ enabled: false }));
  expect(await reasonFor(home, TOOL)).toMatchObject([1, { id: 'studio.not-running' }, { id: 'plugin.failed' }]);
});

test('doctor shows a plugin that failed and a frozen project, and nothing of a plugin that is only unused', async () => {
  const home = await homeWith(
    registryOf({ [ID]: { tools: ['list'] }, 'acme.voice': { tools: ['speak'], lastError: 'Boom' } }),
  );
  writeLog(home, logLine('story_apply frozen in 1ms (codex)'));
  const { json } = await home.run(['doctor', '--json']);
  expect(json.findings.filter(({ id }) => /^(?:plugin|log)\./.test(id))).toMatchObject([
    { id: 'plugin.failed', status: 'warn', details: { plugin: 'acme.voice', error: 'Boom' } },
    { id: 'log.refusals', status: 'note', details: { refusals: [{ code: 'frozen', count: 1 }] } },
  ]);
});

test('while Studio is down, doctor does not guess which projects load a plugin', async () => {
  const home = makeHome();
  writeProfile(home);
  writeRegistry(home, registryOf({ [ID]: { tools: ['list'] }, 'acme.voice': { tools: ['speak'], enabled: false } }));
  writeLog(home, logLine(`${TOOL} unknown_tool in 1ms (codex)`));
  const { json } = await home.run(['doctor', '--json']);
  expect(json.findings.filter(({ id }) => id.startsWith('plugin.'))).toMatchObject([
    { id: 'plugin.failed', status: 'warn', details: { plugin: 'acme.voice', reason: 'disabled' } },
  ]);
});

test('a token inside a name is not echoed, in any letter case', async () => {
  const home = makeHome();
  const { token } = await startStudio(home);
  const names = [token, `${token}__list`, `mcp__narraleaf__${token}__list`, `acme.${token}_x`];
  const runs = await Promise.all(names.map((name) => home.run(['tools', '--', name])));
  expect(runs.map(({ stdout, stderr }) => (stdout + stderr).toLowerCase().includes(token.toLowerCase()))).toEqual(
    names.map(() => false),
  );
});
