import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { makeHome } from '../support/home.ts';
import { GALLERY, startListener, startStudio } from '../support/studio.ts';
import { connectDirectly, connectRelay, eventually, USUAL_TOOLS } from './support.ts';

const outcomeOf = (promise) => promise.catch(({ code, message }) => ({ code, message }));

test.each(['legacy', 'auto'])(
  'a client in the mode %s gets the same greeting, lists, results and errors through the relay as directly',
  async (mode) => {
    const home = makeHome();
    const studio = await startStudio(home, { projects: [{ name: 'garden', plugins: GALLERY }] });
    const image = { type: 'image', mimeType: 'image/png', data: randomBytes(2_000_000).toString('base64') };
    const story = { type: 'text', text: '桜🌸\n"\\\u2028\x1b[0m'.repeat(1000) };
    await studio.setResults({ ui_screenshot: { content: [image] }, story_show: { content: [story] } });
    const look = async ({ client }) => ({
      server: client.getServerVersion(),
      instructions: client.getInstructions(),
      tools: (await client.listTools()).tools,
      resources: await client.listResources(),
      templates: await client.listResourceTemplates(),
      guide: await client.readResource({ uri: 'narraleaf://guide/workflow' }),
      noResource: await outcomeOf(client.readResource({ uri: 'narraleaf://guide/none' })),
      prompts: await client.listPrompts(),
      prompt: await client.getPrompt({ name: 'make_game' }),
      noPrompt: await outcomeOf(client.getPrompt({ name: 'none' })),
      noMethod: await outcomeOf(client.setLoggingLevel('info')),
      status: await client.callTool({ name: 'agent_status' }),
      plugin: await client.callTool({ name: 'narraleaf_gallery__list' }),
      refusal: await client.callTool({ name: 'no_such_tool' }),
      image: await client.callTool({ name: 'ui_screenshot' }),
      story: await client.callTool({ name: 'story_show', arguments: { scene: 'Opening' } }),
    });

    const direct = await look(await connectDirectly(studio));
    const relay = await connectRelay(home, ['--client=claude-code'], {}, { versionNegotiation: { mode } });
    const relayed = await look(relay);

    expect(relayed.tools.splice(0, 3).map(({ name }) => name)).toEqual(USUAL_TOOLS);
    expect(relayed).toEqual(direct);
    expect(relayed.image.content).toEqual([image]);
    expect(relayed.story.content).toEqual([story]);
    expect([relayed.noResource.code, relayed.noPrompt.code, relayed.refusal.isError]).toEqual([-32_002, -32_602, true]);
    expect(relay.errors).toEqual([]);
  },
);

test("arguments arrive whole under the client's own name, with no proxy used and no file written", async () => {
  const home = makeHome();
  const studio = await startStudio(home, { log: false });
  const proxy = await startListener('mcp-server');
  const before = home.snapshot();
  const address = `http://127.0.0.1:${proxy.port}`;
  const { call } = await connectRelay(home, [], { HTTP_PROXY: address, http_proxy: address, NODE_USE_ENV_PROXY: '1' });
  const args = {
    id: 'none',
    description: '吾輩は猫である。🐈'.repeat(50_000),
    defaultValue: { list: [1, null, false] },
  };

  await call('variable_upsert', args);

  expect(await studio.calls()).toEqual([
    { name: 'variable_upsert', arguments: args, client: 'quill-agent', outcome: 'not_found' },
  ]);
  expect(proxy.received()).toBe('');
  expect(home.snapshot()).toEqual(before);
});

test("a change in Studio's tools reaches the client", async () => {
  const home = makeHome();
  const studio = await startStudio(home);
  const { toolNames, notifications } = await connectRelay(home);
  await eventually(async () => expect((await studio.requests()).map(({ method }) => method)).toContain('GET'));
  expect(notifications).toEqual([]);

  await studio.setProjects([{ name: 'garden', plugins: GALLERY }]);

  await eventually(() => expect(notifications).toEqual(['notifications/tools/list_changed']));
  expect(await toolNames()).toContain('narraleaf_gallery__list');
});

test('fifty calls at once each get their own result, in one session', async () => {
  const home = makeHome();
  const studio = await startStudio(home);
  const { call } = await connectRelay(home);
  const names = Array.from({ length: 50 }, (_, index) => `missing_${index}`);

  const results = await Promise.all(names.map((name) => call(name)));

  expect(results.map(({ text }) => /"(\w+)"/.exec(text)[1])).toEqual(names);
  expect(await studio.sessions()).toEqual(['quill-agent']);
});
