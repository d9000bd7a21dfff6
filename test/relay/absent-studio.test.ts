import { expect, test } from 'vitest';
import { ACCOUNT, makeHome } from '../support/home.ts';
import {
  freePort,
  LISTENER_KINDS,
  startListener,
  startOneRequestStudio,
  startStudio,
  writeProfile,
} from '../support/studio.ts';
import { callsOf, connectRelay, eventually, OWN_TOOLS } from './support.ts';

const NOT_SENT = { isError: true, text: expect.stringContaining('Nothing was sent') };

test('one relay lives through a late start, a crash in mid-call, a new port and token, and a stranger', async () => {
  const home = makeHome();
  const port = await freePort();
  writeProfile(home, { port });
  const { client, call, toolNames, notifications, errors } = await connectRelay(home);
  expect(await toolNames()).toEqual(OWN_TOOLS);
  expect([await client.listPrompts(), await client.listResources()]).toEqual([{ prompts: [] }, { resources: [] }]);
  await expect(client.getPrompt({ name: 'make_game' })).rejects.toThrow('is not running');
  expect((await call('studio_write', { name: 'build' })).text).toMatch(/is not running.*Nothing was sent/);

  const first = await startStudio(home, { delays: { story_apply: 60_000 } });
  await eventually(() =>
    expect(notifications).toEqual(
      ['tools', 'resources', 'prompts'].map((list) => `notifications/${list}/list_changed`),
    ),
  );
  expect(await toolNames()).toContain('story_apply');
  expect((await call('studio_read', { name: 'story_list' })).text).toBe('story_list is done.');

  const cutOff = call('story_apply', { source: '#scene Opening' });
  await eventually(async () => expect(await callsOf(first, 'story_apply')).toHaveLength(1));
  expect(await callsOf(first, 'build')).toEqual([]);
  await first.crash();
  expect(await cutOff).toEqual({ isError: true, text: expect.stringContaining('may or may not have taken effect') });

  const second = await startStudio(home, { port: await freePort(), token: 'N3w'.repeat(15) });
  expect([second.port, second.token]).not.toContain(first.port);
  expect(second.token).not.toBe(first.token);
  expect((await call('brand_set')).text).toBe('brand_set is done.');
  expect(await second.calls()).toEqual([{ name: 'brand_set', arguments: {}, client: 'quill-agent', outcome: 'ok' }]);

  await second.crash();
  const stranger = await startListener('guarded-mcp-server', { port: second.port });
  // Make a read-only call first, so that the relay notices Studio's crash. Otherwise the relay could not be sure that
  // the next call, a write, never reached Studio.
  await call('story_list');
  expect((await call('voice_auto_link')).text).toMatch(/does not answer as Studio does.*Nothing was sent/);
  const diagnosis = (await call('studio_doctor')).text;
  expect(diagnosis).toMatch(new RegExp(`${second.port}.*${process.pid}`));
  for (const secret of [first.token, second.token, ACCOUNT]) expect(diagnosis).not.toContain(secret);
  expect(stranger.received()).toContain('POST /mcp');
  expect(stranger.received()).not.toMatch(/authorization|voice_auto_link/i);

  await stranger.close();
  const third = await startStudio(home);
  expect((await call('story_list')).text).toBe('story_list is done.');
  expect((await third.calls()).map(({ name }) => name)).toEqual(['story_list']);
  expect(errors).toEqual([]);
});

test.each(LISTENER_KINDS)('a stranger that %s gets no token, and the handshake succeeds', async (kind) => {
  const home = makeHome();
  const stranger = await startListener(kind);
  writeProfile(home, { port: stranger.port });
  const { call, toolNames } = await connectRelay(home);

  expect(await Promise.all([toolNames(), call('story_apply')])).toEqual([OWN_TOOLS, NOT_SENT]);
  expect(stranger.received()).toContain('POST /mcp');
  expect(stranger.received()).not.toMatch(/authorization/i);
});

test('the token is sent on no socket but one on which Studio was recognised', async () => {
  const home = makeHome();
  const { port, authorizations } = await startOneRequestStudio();
  writeProfile(home, { port });

  expect(await (await connectRelay(home)).call('story_apply')).toEqual(NOT_SENT);
  expect(new Set(authorizations)).toEqual(new Set([undefined]));
});

test.each([true, false])('changes in a running Studio are followed at the next call (stream: %s)', async (stream) => {
  const home = makeHome();
  const studio = await startStudio(home, { stream });
  const { call } = await connectRelay(home);
  await call('lint');

  await studio.regenerateToken();
  await call('build');
  await studio.setPort(await freePort());
  await call('brand_set');
  await studio.setAccess(false);
  await eventually(async () => expect((await call('lint')).text).toContain('Agent access is turned off'));
  await studio.setAccess(true);
  await call('voice_auto_link');

  expect((await studio.calls()).map(({ name, client }) => `${name} ${client}`)).toEqual(
    ['lint', 'build', 'brand_set', 'voice_auto_link'].map((name) => `${name} quill-agent`),
  );
});

test('an answer over 8 MiB is reported as lost, and the call is not repeated', async () => {
  const home = makeHome();
  const studio = await startStudio(home);
  await studio.setResults({ build: { content: [{ type: 'text', text: 'x'.repeat(9_000_000) }] } });
  const { call } = await connectRelay(home);

  expect(await call('build')).toEqual({ isError: true, text: expect.stringMatching(/over 8 MiB.*was sent/) });
  expect((await call('lint')).text).toBe('lint is done.');
  expect(await callsOf(studio, 'build')).toHaveLength(1);
});

test("studio_doctor gives what doctor finds at that moment, in the author's language and with no command, and changes nothing", async () => {
  const home = makeHome();
  const { call } = await connectRelay(home, ['--lang', 'ja']);
  expect((await call('lint')).text).toContain('settings are missing');
  const texts = [];

  for (const prepare of [() => {}, () => writeProfile(home, { enabled: false })]) {
    prepare();
    const before = home.snapshot();
    const { text } = await call('studio_doctor');
    texts.push(text);
    const [failure] = (await home.run(['doctor', '--lang', 'ja', '--json'])).json.findings;
    expect(text).toContain(`${failure.summary} [${failure.id}]`);
    expect(text).toMatch(/→ .*ください/);
    expect(text).not.toMatch(/ --\w|run\.js/);
    expect(home.snapshot()).toEqual(before);
  }
  expect(texts[0]).not.toEqual(texts[1]);
});
