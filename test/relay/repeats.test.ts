import { expect, test } from 'vitest';
import { makeHome } from '../support/home.ts';
import { startStudio } from '../support/studio.ts';
import { callsOf, connectRelay, eventually, setX, spawnRelay } from './support.ts';

async function start(flags = []) {
  const home = makeHome();
  const studio = await startStudio(home);
  const relay = await connectRelay(home, flags);
  /** Calls `tool`, and cancels the call while the fake Studio is holding back the request identified by `key`. */
  async function cancelInFlight(tool, args, key = tool) {
    await studio.hold(key);
    const cancel = new AbortController();
    const cancelled = relay.call(tool, args, { signal: cancel.signal }).catch(() => {});
    await studio.whenHeld(key);
    cancel.abort();
    await Promise.all([cancelled, relay.client.ping()]);
    await studio.release(key);
  }
  return { home, studio, cancelInFlight, ...relay };
}

const valuesSent = async (studio) =>
  (await callsOf(studio, 'variable_upsert')).map((call) => call.arguments.defaultValue);

test('a write that repeats a cancelled one is sent when another write came between', async () => {
  const { studio, call, collect, cancelInFlight } = await start();
  await cancelInFlight('variable_upsert', setX(1));
  await call('variable_upsert', setX(2));

  expect(await call('variable_upsert', setX(1))).toEqual({ isError: false, text: 'Updated the variable x.' });

  expect(await valuesSent(studio)).toEqual([1, 2, 1]);
  expect(await studio.variables()).toMatchObject([{ defaultValue: 1 }]);
  expect((await collect()).text).toMatch(/^Created the variable x\.\nNote: you asked for other changes after this/);
});

test.each([
  ['the same call', 'variable_upsert', setX(1)],
  ['its keys in another order', 'variable_upsert', { defaultValue: 1, valueType: 'number', name: 'x' }],
  ['the same call through studio_write', 'studio_write', { name: 'variable_upsert', arguments: setX(1) }],
])('after a cancellation and a read, %s is a retry, and only a further repeat runs again', async (_, tool, args) => {
  const { studio, call, cancelInFlight } = await start();
  await cancelInFlight('variable_upsert', setX(1));
  await call('variables_list');

  expect((await call(tool, args)).text).toMatch(/^Created the variable x\.\nNote: .*this one was not sent/);
  expect(await valuesSent(studio)).toEqual([1]);
  expect((await call(tool, args)).text).toBe('Updated the variable x.');
});

test('a cancelled step of a play-test is not taken twice either', async () => {
  const { studio, call, cancelInFlight } = await start();
  await cancelInFlight('playtest_advance', {});
  expect((await call('playtest_advance')).text).toContain('this one was not sent');
  expect(await studio.calls()).toHaveLength(1);
});

test('a build after an edit is a second build, while the first is still running', async () => {
  const { studio, call, collect } = await start(['--wait-limit=1']);
  await studio.hold('build');
  expect((await call('build')).text).toContain('"id": 1');
  const waiting = await Promise.all([call('variable_upsert', setX(1)), call('build')]);
  expect(waiting.map(({ text }) => /(\w+) will be sent after them.*"id": (\d)/.exec(text).slice(1))).toEqual([
    ['variable_upsert', '2'],
    ['build', '3'],
  ]);
  await studio.release('build');

  expect((await collect()).text).toMatch(/^build is done\.\nNote: you asked for other changes.*3 \(build\)/);
  expect((await collect({ id: 3 })).text).toBe('build is done.');
  expect((await studio.calls()).map(({ name }) => name)).toEqual(['build', 'variable_upsert', 'build']);
});

test('a write that is cancelled before it was sent is never sent, gets no note, and its repeat runs', async () => {
  const { studio, call, client } = await start();
  await studio.hold('build');
  const building = call('build');
  await studio.whenHeld('build');
  await expect(call('variable_upsert', setX(1), { timeout: 50 })).rejects.toThrow('timed out');
  await client.ping();
  await studio.release('build');

  expect((await building).text).toBe('build is done.');
  expect(await call('variable_upsert', setX(1))).toEqual({ isError: false, text: 'Created the variable x.' });
  expect(await valuesSent(studio)).toEqual([1]);
  expect((await call('studio_wait')).text).toContain('No call is waiting');
});

test('a write that is cancelled while Studio turns its old token away runs once when it is repeated', async () => {
  const { studio, call, cancelInFlight } = await start();
  await studio.regenerateToken();
  await cancelInFlight('variable_upsert', setX(1), 'refusal');

  expect((await call('variable_upsert', setX(1))).text).toMatch(/^Created the variable x\./);
  expect(await valuesSent(studio)).toEqual([1]);
});

test('a repeat is sent once Studio has been restarted, which may have lost the change', async () => {
  const { home, studio, call, cancelInFlight } = await start();
  await cancelInFlight('variable_upsert', setX(1));
  await eventually(async () => expect(await studio.variables()).toHaveLength(1));
  await studio.crash();
  const second = await startStudio(home);

  expect((await call('variable_upsert', setX(1))).text).toMatch(/^Updated the variable x\./);
  expect(await valuesSent(second)).toEqual([1]);
});

test('a cancellation that crosses the answer makes the repeat a retry, since the app ignored that answer', async () => {
  const home = makeHome();
  const studio = await startStudio(home);
  const { send, next } = await spawnRelay(home);
  const params = { name: 'variable_upsert', arguments: setX(1) };
  send({ id: 1, method: 'tools/call', params });
  await next();
  send({ method: 'notifications/cancelled', params: { requestId: 1 } });
  send({ id: 2, method: 'tools/call', params });

  expect((await next()).result.content[0].text).toBe('Created the variable x.');
  expect(await valuesSent(studio)).toEqual([1]);
});

test('writes that are sent together reach Studio in their order, large and small, and equal ones both run', async () => {
  const { studio, call } = await start();
  const values = Array.from({ length: 200 }, (_, round) => [round, round + 0.5, round + 0.5]);
  for (const [first, ...rest] of values) {
    const large = { ...setX(first), description: '長'.repeat(first % 20 === 0 ? 100_000 : 0) };
    await Promise.all([large, ...rest.map(setX)].map((args) => call('variable_upsert', args)));
  }
  expect(await valuesSent(studio)).toEqual(values.flat());
});

test('cancellations of requests that were answered long before change nothing, since the model has seen those answers', async () => {
  const home = makeHome();
  const studio = await startStudio(home);
  await studio.hold('build');
  const { send, next } = await spawnRelay(home, ['--wait-limit=1']);
  let lastId = 0;
  async function call(name, args) {
    send({ id: ++lastId, method: 'tools/call', params: { name, arguments: args } });
    return (await next()).result.content.map(({ text }) => text).join('\n');
  }
  await call('playtest_advance');
  await call('build');
  expect(await call('variable_upsert', setX(1))).toContain('will be sent after them');
  for (let round = 0; round < 4; round++) await call('studio_wait', { id: 1 });

  for (const requestId of [1, 2, 3]) send({ method: 'notifications/cancelled', params: { requestId } });
  expect(await call('agent_status')).not.toContain('cancelled');
  await studio.release('build');

  await eventually(async () => expect(await valuesSent(studio)).toEqual([1]));
});

test('the model is told when a cancellation drops a write that was promised to follow', async () => {
  const home = makeHome();
  const studio = await startStudio(home);
  await studio.hold('build');
  const { send, next } = await spawnRelay(home, ['--wait-limit=1']);
  send({ id: 1, method: 'tools/call', params: { name: 'build' } });
  send({ id: 2, method: 'tools/call', params: { name: 'variable_upsert', arguments: setX(1) } });
  await Promise.all([next(), next()]);
  send({ method: 'notifications/cancelled', params: { requestId: 2 } });
  send({ id: 3, method: 'tools/call', params: { name: 'lint' } });

  expect((await next()).result.content.at(-1).text).toMatch(/variable_upsert call was cancelled before it was sent/);
});

test('a read that overtakes a write which waits for its turn says that it does not show that write', async () => {
  const { studio, call } = await start();
  await studio.hold('build');
  const building = call('build');
  await studio.whenHeld('build');
  expect((await call('lint')).text).toBe('lint is done.');
  const writing = call('variable_upsert', setX(1));

  expect((await call('lint')).text).toMatch(/^lint is done\.\nNote: .*before your earlier variable_upsert call/);
  await studio.release('build');
  await Promise.all([building, writing]);
  expect((await call('lint')).text).toBe('lint is done.');
});

test.each(['studio_read', 'studio_write'])(
  "%s does not queue one of the relay's own tools behind a build as if it were a write",
  async (carrier) => {
    const { studio, call } = await start(['--wait-limit=1']);
    await studio.hold('build');
    await call('build');

    for (const name of ['studio_wait', 'studio_more', 'studio_tools', 'studio_write'])
      expect(await call(carrier, { name })).toEqual({ isError: true, text: `Call ${name} by its own name.` });
    expect((await call('build')).text).toContain('this one was not sent');
  },
);
