import { expect, test } from 'vitest';
import { makeHome } from '../support/home.ts';
import { INSTRUCTIONS } from '../support/stand-in/guide-text.js';
import { GALLERY, startStudio } from '../support/studio.ts';
import { connectDirectly, connectRelay, eventually, OWN_TOOLS, USUAL_TOOLS } from './support.ts';

async function withGallery(flags) {
  const home = makeHome();
  const studio = await startStudio(home, { projects: [{ name: 'garden', plugins: GALLERY }] });
  const { tools } = await (await connectDirectly(studio)).client.listTools();
  return { studio, tools, ...(await connectRelay(home, flags)) };
}

test('with 40 tools listed, each of over 80 can be found, described and called', async () => {
  const { studio, tools, call, readParts, toolNames } = await withGallery(['--max-tools', '40']);
  const names = tools.map(({ name }) => name);
  expect(names.length).toBeGreaterThan(80);
  const listed = await toolNames();
  expect([listed.length, listed.slice(0, 6)]).toEqual([40, OWN_TOOLS]);
  expect(names).toEqual(expect.arrayContaining(listed.slice(6)));

  const found = [...(await readParts('studio_tools')).text.matchAll(/^(\w+) \((\w+)\)/gm)];
  for (const [index, [, name, caller]] of found.entries()) {
    expect(JSON.parse((await readParts('studio_tools', { name })).text.split('\n')[1])).toEqual(tools[index]);
    await call(caller, { name, arguments: { index } });
  }

  expect((await studio.calls()).map((each) => [each.name, each.arguments.index])).toEqual(
    names.map((name, index) => [name, index]),
  );
});

test('studio_read sends no write and no tool that Studio does not list', async () => {
  const { studio, tools, call, client } = await withGallery(['--max-tools', '40', '--plain-names']);
  const writes = tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name);
  expect(writes).toContain('narraleaf_gallery__add_entries');

  for (const name of [...writes, 'narraleaf_gallery-add_entries']) {
    expect(await call('studio_read', { name })).toEqual({
      isError: true,
      text: expect.stringContaining('studio_write'),
    });
  }
  for (const name of ['BUILD', 'later_tool']) {
    expect((await call('studio_read', { name, arguments: { name: 'build' } })).text).toContain('offers no tool');
  }

  expect(await studio.calls()).toEqual([]);
  const own = (await client.listTools()).tools.slice(0, 6);
  expect(own.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name)).toEqual(['studio_write']);
});

test('studio_write takes arguments as an object or as its JSON, and refuses anything else', async () => {
  const { studio, call } = await withGallery(['--max-tools', '5']);
  for (const args of [{}, { name: 7 }, { name: 'build', arguments: [] }, { name: 'build', arguments: '{oops' }]) {
    expect(await call('studio_write', args)).toEqual({
      isError: true,
      text: expect.stringContaining('Nothing was sent'),
    });
  }
  await call('studio_write', { name: 'build', arguments: '{"target":"web"}' });
  expect((await studio.calls()).map((each) => each.arguments)).toEqual([{ target: 'web' }]);
});

test('a list that Studio gives in pages is capped as a whole', async () => {
  const home = makeHome();
  await startStudio(home, { dialect: { pageSize: 20 } });
  const { call, toolNames } = await connectRelay(home, ['--max-tools', '40']);
  expect(await toolNames()).toHaveLength(40);
  expect((await call('studio_tools', { name: 'build' })).text).toContain('Call it with studio_write');
});

test('a search puts the tool that matches most words first', async () => {
  const { call } = await withGallery(['--max-tools', '40']);
  expect((await call('studio_tools', { query: 'Scene RENAME' })).text).toMatch(/^scene_rename \(studio_write\): /);
  expect((await call('studio_tools', { query: 'zeppelin' })).text).toContain('No tool matches');
});

test.each([
  [['--max-tools', '90'], 90, USUAL_TOOLS],
  [['--max-tools', '89'], 89, OWN_TOOLS],
  [['--max-tools', '5'], 5, OWN_TOOLS.slice(0, 5)],
  [['--wait-limit', '0'], 90, USUAL_TOOLS],
  [['--client', 'trae', '--max-tools', '9'], 9, OWN_TOOLS],
  [['--client', 'an-app-of-next-year'], 90, USUAL_TOOLS],
])("with %j the relay's own tools are listed only when they are of use", async (flags, count, own) => {
  const names = await (await withGallery(flags)).toolNames();
  expect(names).toHaveLength(count);
  expect(names.filter((name) => name.startsWith('studio_'))).toEqual(own);
});

test("with --plain-names no name holds __, and a plugin's tool is called by either name", async () => {
  const { studio, call, toolNames, client } = await withGallery(['--plain-names']);
  const names = await toolNames();
  expect(names.filter((name) => name.includes('__'))).toEqual([]);
  expect(names).toContain('narraleaf_gallery-list');
  expect(client.getInstructions()).toContain('"__"');

  await call('narraleaf_gallery-list');
  await call('narraleaf_gallery__list');

  expect((await studio.calls()).map(({ name, outcome }) => `${name} ${outcome}`)).toEqual(
    Array(2).fill('narraleaf_gallery__list ok'),
  );
});

test.each([['--max-tools=4'], ['--wait-limit=-1'], ['--wait-limit=soon']])('%s is wrong usage', async (flag) => {
  expect(await makeHome().run(['relay', flag])).toMatchObject({ exit: 2, stdout: '' });
});

test('with no room for studio_doctor in the list, studio_read carries it', async () => {
  const { call } = await withGallery(['--max-tools', '5']);
  expect((await call('studio_read', { name: 'studio_doctor' })).text).toContain('Listening on 127.0.0.1');
});

test('Trae gets three quarters of its caps at most, with whole descriptions and the tools of the whole job', async () => {
  const { tools, client } = await withGallery(['--client=trae']);
  const listed = (await client.listTools()).tools;

  expect(listed.length).toBeLessThanOrEqual(30);
  expect(listed.reduce((sum, { description }) => sum + description.length, 0)).toBeLessThanOrEqual(6000);
  expect(listed.slice(0, 12).map(({ name }) => name)).toEqual([
    ...OWN_TOOLS,
    'agent_status',
    'agent_guide',
    'story_show',
    'story_apply',
    'story_list',
    'build',
  ]);
  expect(tools).toEqual(expect.arrayContaining(listed.slice(6)));
});

test.each([
  ['kimi', true],
  ['cline', true],
  ['codex', false],
])("whether %s finds Studio's instructions in a description, since it drops them: %s", async (id, isRepeated) => {
  const { client } = await withGallery([`--client=${id}`]);
  const descriptions = (await client.listTools()).tools.map(({ description }) => description);
  expect(descriptions.filter((text) => text.includes(INSTRUCTIONS))).toHaveLength(isRepeated ? 1 : 0);
});

test.each([
  ['gemini', { wait_for_previous: true, scene: 'Opening' }, { scene: 'Opening' }],
  ['gemini', { wait_for_next: true, scene: 'Opening' }, { wait_for_next: true, scene: 'Opening' }],
  ['codex', { wait_for_previous: true, scene: 'Opening' }, { wait_for_previous: true, scene: 'Opening' }],
])('only an argument that %s itself added is dropped from %j', async (id, given, sent) => {
  const { studio, call } = await withGallery([`--client=${id}`]);
  await call('story_show', given);
  expect((await studio.calls()).map((each) => each.arguments)).toEqual([sent]);
});

test.each([
  ['tools/list', 'tools', ({ toolNames }) => toolNames().then((names) => names.includes('build'))],
  ['prompts/list', 'prompts', async ({ client }) => (await client.listPrompts()).prompts.length > 0],
])('when Studio stalls during %s, the app is told to ask again once Studio answers', async (method, list, isWhole) => {
  const home = makeHome();
  const studio = await startStudio(home);
  await studio.hold(method);
  const relay = await connectRelay(home);
  expect(await isWhole(relay)).toBe(false);

  await studio.release(method);

  await eventually(() => expect(relay.notifications).toEqual([`notifications/${list}/list_changed`]));
  expect(await isWhole(relay)).toBe(true);
});

test("when other clients push its stream out, the relay still notices a change in Studio's tools, and pushes out nobody", async () => {
  const home = makeHome();
  const studio = await startStudio(home);
  const { toolNames, notifications } = await connectRelay(home);
  await toolNames();
  const streams = async () => (await studio.requests()).filter(({ method }) => method === 'GET').length;
  await eventually(async () => expect(await streams()).toBe(1));
  const headers = { authorization: `Bearer ${studio.token}`, accept: 'text/event-stream' };
  const others = [];
  for (let count = 0; count < 16; count++) others.push(await fetch(studio.url, { headers }));

  await studio.setProjects([{ name: 'garden', plugins: GALLERY }]);

  await eventually(() => expect(notifications).toEqual(['notifications/tools/list_changed']));
  expect(await toolNames()).toContain('narraleaf_gallery__list');
  expect(await streams()).toBe(17);
  await Promise.all(others.map(({ body }) => body.cancel()));
});
