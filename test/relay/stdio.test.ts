import { once } from 'node:events';
import { PassThrough, Writable } from 'node:stream';
import { setImmediate as tick } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createStdio } from '../../src/relay/stdio.ts';
import { makeHome } from '../support/home.ts';
import { startStudio } from '../support/studio.ts';
import { callsOf, connectRelay, eventually, setX, spawnRelay } from './support.ts';

const HUGE = JSON.stringify({ name: 'story_apply', arguments: { id: 99, text: '猫'.repeat(4_000_000) } });
const DEEP = `{"name":"story_apply","arguments":{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}}`;

test.each([
  ['text that is not JSON', 'hello', undefined, -32_700],
  ['bytes that are not text', Buffer.of(0xff, 0xfe, 0), undefined, -32_700],
  ['a request that is cut off', '{"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"na', 4, -32_700],
  ['JSON that is no message', '[1, 2]', undefined, -32_600],
  ['a request with no method', '{"jsonrpc":"2.0","id":"a"}', 'a', -32_600],
  [
    'an oversized request with its id first',
    `{"jsonrpc":"2.0","id":5,"method":"tools/call","params":${HUGE}}`,
    5,
    -32_600,
  ],
  [
    'an oversized request with its id last',
    `{"method":"tools/call","params":${HUGE},"jsonrpc":"2.0","id":6}`,
    6,
    -32_600,
  ],
  ['an oversized notification', `{"jsonrpc":"2.0","method":"notifications/x","params":${HUGE}}`, undefined, -32_600],
  [
    'arguments nested too deeply to send',
    `{"jsonrpc":"2.0","id":7,"method":"tools/call","params":${DEEP}}`,
    7,
    -32_603,
  ],
])('%s gets an error, and the relay carries on', async (_, line, id, code) => {
  const home = makeHome();
  const studio = await startStudio(home);
  const { child, send, next, stderr } = await spawnRelay(home);

  child.stdin.write(line);
  child.stdin.write('\r\n\n');
  expect(await next()).toEqual({ jsonrpc: '2.0', id, error: { code, message: expect.any(String) } });
  send({ id: 8, method: 'tools/call', params: { name: 'lint' } });

  expect(await next()).toMatchObject({ id: 8, result: { content: [{ text: 'lint is done.' }] } });
  expect((await studio.calls()).map(({ name }) => name)).toEqual(['lint']);
  expect(stderr()).toBe('');
});

test("the SDK's client is told at once that its call was too large", async () => {
  const { call } = await connectRelay(makeHome());
  await expect(call('story_apply', { text: 'x'.repeat(5_000_000) })).rejects.toThrow('over 4 MiB');
});

const SIGNALS = process.platform === 'win32' ? [] : ['SIGINT', 'SIGTERM', 'SIGHUP'];

test.each([
  ['closes the output', ({ child, send }) => child.stdout.destroy() && send({ id: 2, method: 'ping' })],
  ...SIGNALS.map((signal) => [`sends ${signal}`, ({ child }) => child.kill(signal)]),
])('when the client %s in mid-call, the relay ends its session and leaves quietly', async (_, leave) => {
  const home = makeHome();
  const studio = await startStudio(home, { delays: { build: 120_000 } });
  const relay = await spawnRelay(home);
  relay.send({ id: 1, method: 'tools/call', params: { name: 'build' } });
  await eventually(async () => expect(await studio.calls()).toHaveLength(1));
  expect(await studio.sessions()).toEqual(['bare']);

  leave(relay);

  expect(await relay.closed).toEqual([0, null]);
  expect(await studio.sessions()).toEqual([]);
  expect(relay.stderr()).toBe('');
});

test('requests that come just before the end of input are answered, and only a ping needs no handshake', async () => {
  const input = ['server/discover', 'ping', 'initialize']
    .map((method, id) => JSON.stringify({ jsonrpc: '2.0', id, method, params: { protocolVersion: '2024-11-05' } }))
    .join('\n');

  const { exit, stdout } = await makeHome().run(['relay'], { input });

  expect(exit).toBe(0);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { id: 0, error: { code: -32_601 } },
    { id: 1, result: {} },
    { id: 2, result: { protocolVersion: '2024-11-05' } },
  ]);
});

test('a call that is under way when the input ends gets its result, however long it takes, and then the relay leaves', async () => {
  const home = makeHome();
  const studio = await startStudio(home, { delays: { build: 2500 } });
  const { child, send, next, closed } = await spawnRelay(home, ['--wait-limit=1']);

  send({ id: 1, method: 'tools/call', params: { name: 'build' } });
  child.stdin.end();

  expect(await next()).toMatchObject({ id: 1, result: { content: [{ text: 'build is done.' }] } });
  expect(await closed).toEqual([0, null]);
  expect(await studio.sessions()).toEqual([]);
});

test('a write that the model was told would follow is still sent after the input ends', async () => {
  const home = makeHome();
  const studio = await startStudio(home);
  await studio.hold('build');
  const { child, send, next, closed } = await spawnRelay(home, ['--wait-limit=1']);
  send({ id: 1, method: 'tools/call', params: { name: 'build' } });
  send({ id: 2, method: 'tools/call', params: { name: 'variable_upsert', arguments: setX(7) } });
  await next();
  expect((await next()).result.content[0].text).toContain('variable_upsert will be sent after them');

  child.stdin.end();
  await studio.release('build');

  expect(await closed).toEqual([0, null]);
  expect(await studio.variables()).toMatchObject([{ defaultValue: 7 }]);
});

test('a batch gets one response with an answer for each request, and its writes keep their order', async () => {
  const home = makeHome();
  const studio = await startStudio(home);
  const { child, next } = await spawnRelay(home, [], '2025-03-26');
  const write = (id) => ({ id, method: 'tools/call', params: { name: 'variable_upsert', arguments: setX(id) } });
  const sendBatch = (messages) =>
    child.stdin.write(`${JSON.stringify(messages.map((each) => ({ jsonrpc: '2.0', ...each })))}\n`);

  sendBatch([{ method: 'notifications/initialized' }]);
  sendBatch([write(1), { method: 'notifications/initialized' }, { id: 'p', method: 'ping' }, { id: 'bad' }, write(2)]);

  expect(await next()).toMatchObject([
    { id: 1, result: { content: [{ text: 'Created the variable x.' }] } },
    { id: 'p', result: {} },
    { id: 'bad', error: { code: -32_600 } },
    { id: 2, result: { content: [{ text: 'Updated the variable x.' }] } },
  ]);
  expect(await studio.variables()).toMatchObject([{ defaultValue: 2 }]);
});

// Skipped on Windows, where a write to a full pipe blocks the whole relay until the app reads or exits.
test.skipIf(process.platform === 'win32').each([
  ['closes its input', ({ child }) => child.stdin.end()],
  ['sends SIGTERM', ({ child }) => child.kill('SIGTERM')],
])(
  'when the app stops reading large replies and %s, the relay has fetched only a few of them, and leaves',
  async (_, leave) => {
    const home = makeHome();
    const studio = await startStudio(home);
    const relay = await spawnRelay(home);
    relay.stopReading();
    for (let id = 1; id <= 100; id++) relay.send({ id, method: 'tools/call', params: { name: 'playtest_screenshot' } });
    await eventually(async () => expect((await callsOf(studio, 'playtest_screenshot')).length).toBeGreaterThan(8));

    leave(relay);

    expect(await once(relay.child, 'exit')).toEqual([0, null]);
    relay.child.stdout.destroy();
    expect((await callsOf(studio, 'playtest_screenshot')).length).toBeLessThanOrEqual(32);
    expect(await studio.sessions()).toEqual([]);
  },
);

test('requests that wait for a slow app to read go on in the order in which they came', async () => {
  const unread = [];
  const stdio = createStdio(new PassThrough(), new Writable({ write: (_, __, taken) => unread.push(taken) }));
  const order = [];
  const waiting = [1, 2, 3].map((id) => {
    stdio.notify({ method: 'notifications/message' });
    return stdio.drained().then(() => order.push(id));
  });
  for (; unread.length > 0; await tick()) unread.shift()();
  await Promise.all(waiting);
  expect(order).toEqual([1, 2, 3]);
});
