import net from 'node:net';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { currentHost } from '../../src/platform/host.ts';
import { observeStudio } from '../../src/studio/observe.ts';
import { PROBE_CLIENT_NAME } from '../../src/studio/endpoint/probe.ts';
import { locateProfile } from '../../src/studio/profile.ts';
import { recogniseStudio } from '../../src/studio/endpoint/recognise.ts';
import { makeHome } from '../support/home.ts';
import { freePort, GALLERY, installStudio, startListener, startStudio, writeProfile } from '../support/studio.ts';

function observe(home, options = {}, changes = {}) {
  const host = { ...currentHost(), home: home.dir, env: home.env, ...changes };
  return observeStudio(host, locateProfile(host), options);
}

test('a serving Studio gives its version, tools and projects', async () => {
  const home = makeHome();
  const studio = await startStudio(home, { version: '2.3.4', projects: [{ name: '庭', plugins: GALLERY }] });
  const state = await observe(home);
  expect(state).toMatchObject({
    link: { profileDir: home.profileDir, port: studio.port, endpoint: 'serving' },
    running: 'yes',
    version: '2.3.4',
    status: { writeAccess: true, projects: [{ name: '庭', path: home.at('novels/庭') }] },
  });
  expect(state.link.token.reveal()).toBe(studio.token);
  expect(state.tools).toHaveLength(87);
  expect(state.tools.slice(81)).toEqual(state.status.projects[0].pluginTools);
  expect(home.read(path.join(home.profileDir, 'logs/main.log'))).toContain(`${PROBE_CLIENT_NAME} connected`);
});

// Skipped on Windows, where Studio's version is read from the registry, which the fake Studio does not write.
test.skipIf(process.platform === 'win32')('a Studio that is quit has the version of its install', async () => {
  const home = makeHome();
  const { port } = writeProfile(home, { port: await freePort() });
  installStudio(home, { version: '1.6.1' });
  expect(await observe(home)).toMatchObject({ link: { port, endpoint: 'absent' }, running: 'no', version: '1.6.1' });
});

test.for(['A', 'B', 'C'])('generation %s is followed to the port that it moved to', async (generation) => {
  const home = makeHome();
  const squatter = await startListener('web-page');
  const studio = await startStudio(home, { generation, port: squatter.port });
  expect(studio.port).not.toBe(squatter.port);
  expect((await observe(home)).link).toMatchObject({ port: studio.port, endpoint: 'serving' });
  expect(squatter.received()).not.toContain(studio.token);
});

test('once generation A has quit, clients are compared with port again', async () => {
  const home = makeHome();
  const { port } = writeProfile(home, { schemaVersion: 1, url: `http://127.0.0.1:${await freePort()}/mcp` });
  expect((await observe(home)).link.port).toBe(port);
});

test("a later generation's url is not dialled once it has quit", async () => {
  const [home, elsewhere] = [makeHome(), await startStudio(makeHome())];
  writeProfile(home, { url: elsewhere.url, token: elsewhere.token });
  expect((await observe(home)).link.endpoint).toBe('absent');
  expect(await elsewhere.requests()).toEqual([]);
});

test.for(['short', `${'あ'.repeat(40)}`, `${'x'.repeat(40)}\r\nOrigin: x`])(
  'the unusable token %j is not sent',
  async (token) => {
    const home = makeHome();
    const studio = await startStudio(home);
    writeProfile(home, { port: studio.port, token });
    expect((await observe(home)).link.endpoint).toBe('refusing');
    expect((await studio.requests()).map(({ headers }) => headers.authorization)).toEqual([undefined]);
  },
);

test('time that this process spends on other work is not counted against Studio', async () => {
  const studio = await startStudio(makeHome());
  const recognising = recogniseStudio(studio.port);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2000);
  expect(await recognising).toBe('studio');
});

describe('a closed port', () => {
  async function bindsDuring(observing) {
    const listen = vi.spyOn(net.Server.prototype, 'listen');
    onTestFinished(() => listen.mockRestore());
    listen.mockClear();
    await observing();
    return listen.mock.calls.length;
  }

  test('is bound to see whether it is free, unless the caller is only waiting', async () => {
    const home = makeHome();
    writeProfile(home);
    expect(await bindsDuring(() => observe(home))).toBe(1);
    expect(await bindsDuring(() => observe(home, { bind: false }))).toBe(0);
  });

  test('is not bound while Studio may be starting, but is a few minutes later', async () => {
    const home = makeHome();
    await (await startStudio(home)).quit();
    home.write(path.join(home.profileDir, 'session.running'), new Date().toISOString());
    expect(await bindsDuring(() => observe(home))).toBe(0);
    expect(await bindsDuring(() => observe(home, {}, { now: () => new Date(Date.now() + 180_000) }))).toBe(1);
  });

  test('is bound once Studio has logged that its start failed', async () => {
    const [home, squatter] = [makeHome(), await startListener('web-page')];
    await startStudio(home, { port: squatter.port });
    await squatter.close();
    expect(await bindsDuring(() => observe(home))).toBe(1);
  });
});
