import { describe, expect, test } from 'vitest';
import { configure, diagnose, httpEntry } from '../../support/clients.ts';
import { makeHome } from '../../support/home.ts';
import {
  LISTENER_KINDS,
  noProcessList,
  startListener,
  startOneRequestStudio,
  startStudio,
  writeProfile,
} from '../../support/studio.ts';

/** Gives Cursor a correct entry, so that any failure that `doctor` reports is about Studio. */
const connectCursor = (home, studio) => configure(home, 'cursor', httpEntry('cursor', studio));

test('looking calls no tool but agent_status, ends its session and changes no file', async () => {
  const home = makeHome();
  const studio = await startStudio(home, { log: false });
  connectCursor(home, studio);
  const before = home.snapshot();
  expect((await diagnose(home)).exit).toBe(0);

  const requests = await studio.requests();
  const named = requests.map(({ method, message }) => message?.params?.name ?? message?.method ?? method);
  expect([...named.slice(0, 2), ...named.slice(2, 4).sort(), ...named.slice(4)]).toEqual([
    'ping',
    'initialize',
    'notifications/initialized',
    'tools/list',
    'agent_status',
    'DELETE',
  ]);
  expect(JSON.stringify(requests[0])).not.toContain(studio.token);
  expect(await studio.sessions()).toEqual([]);
  expect(home.snapshot()).toEqual(before);
});

describe('the token goes to Studio alone', () => {
  test.for(LISTENER_KINDS)("a listener on Studio's port (%s) is reported, and is never sent it", async (kind) => {
    const [home, listener] = [makeHome(), await startListener(kind)];
    const profile = writeProfile(home, { port: listener.port });
    connectCursor(home, profile);
    const report = await diagnose(home);
    expect(report).toMatchObject({ exit: 1, failures: ['port.in-use'] });
    expect(report.json.findings.some(({ clients }) => clients?.includes('cursor'))).toBe(true);
    expect(listener.received().match(/\S+ \S+ HTTP\/1\.1/g)).toEqual(['POST /mcp HTTP/1.1']);
    expect(listener.received()).not.toContain(profile.token);
  });

  test("neither a proxy nor an address in a client's config is dialled", async () => {
    const [home, listener] = [makeHome(), await startListener('mcp-server')];
    const studio = await startStudio(home);
    connectCursor(home, { url: `http://127.0.0.1:${listener.port}/mcp`, token: studio.token });
    const proxy = `http://127.0.0.1:${listener.port}`;
    const env = { HTTP_PROXY: proxy, http_proxy: proxy, ALL_PROXY: proxy, NODE_USE_ENV_PROXY: '1' };
    expect((await diagnose(home, [], { env })).finding('studio.listening').status).toBe('ok');
    expect(listener.received()).toBe('');
  });
});

describe('a Studio that goes wrong', () => {
  test.for([
    ['initialize', 'hangs', 'handshake', 'timeout'],
    ['initialize', 'rubbish', 'handshake', 'garbled'],
    ['initialize', 'error', 'handshake', 'error'],
    ['tools/list', 'drips', 'tools', 'timeout'],
    ['tools/list', 'drops', 'tools', 'dropped'],
    ['tools/list', 'web-page', 'tools', 'garbled'],
    ['tools/list', 'endless', 'tools', 'too-large'],
  ])('at %s (%s) is reported, with no session left open', async ([method, fault, stage, problem]) => {
    const home = makeHome();
    const studio = await startStudio(home, { faults: { [method]: fault } });
    connectCursor(home, studio);
    const report = await diagnose(home);
    expect(report.failures).toEqual(['studio.not-answering']);
    expect(report.finding('studio.not-answering').details).toEqual({ port: studio.port, stage, problem });
    expect(await studio.sessions()).toEqual([]);
  });

  test.for([
    ['tools/call', 'rubbish', ['project.unknown']],
    ['tools/call', 'hangs', ['project.unknown']],
    ['DELETE', 'hangs', []],
  ])('only at %s (%s) still counts as listening', async ([method, fault, skipped]) => {
    const home = makeHome();
    connectCursor(home, await startStudio(home, { faults: { [method]: fault } }));
    const report = await diagnose(home);
    expect(report).toMatchObject({ exit: 0, failures: [] });
    expect(report.json.findings.filter(({ status }) => status === 'skipped').map(({ id }) => id)).toEqual(skipped);
  });

  test.skipIf(noProcessList)('by freezing is not taken for another program on its port', async () => {
    const home = makeHome();
    const studio = await startStudio(home);
    connectCursor(home, studio);
    process.kill(studio.pid, 'SIGSTOP');
    const report = await diagnose(home);
    expect(report.failures).toEqual(['studio.not-answering']);
    expect(report.finding('studio.not-answering').details).toEqual({
      port: studio.port,
      stage: 'greeting',
      problem: 'timeout',
    });
  });

  test.skipIf(noProcessList)('by refusing in new words is left unjudged, and is not sent the token', async () => {
    const home = makeHome();
    const studio = await startStudio(home, { refusal: 'Unauthorized.' });
    connectCursor(home, studio);
    const report = await diagnose(home);
    expect(report).toMatchObject({ exit: 3, failures: [] });
    expect(report.finding('studio.unrecognised').status).toBe('skipped');
    expect(JSON.stringify(await studio.requests())).not.toContain(studio.token);
  });
});

test('the token is sent on no socket but one on which Studio was recognised', async () => {
  const home = makeHome();
  const { port, authorizations } = await startOneRequestStudio();
  writeProfile(home, { port });

  expect((await home.run(['doctor', '--json'])).exit).toBe(1);
  expect(new Set(authorizations)).toEqual(new Set([undefined]));
});
