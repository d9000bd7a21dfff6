import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BUILT_IN_TOOLS } from '../../src/model/of-studio/tools.ts';
import { makeHome } from '../support/home.ts';
import { MAIN } from '../support/stand-in/launch.js';
import {
  chineseRows,
  freePort,
  GALLERY,
  installStudio,
  startListener,
  startStudio,
  writeProfile,
} from '../support/studio.ts';

const settingsOf = (home) => home.readJson(path.join(home.profileDir, 'agent-mcp.json'));
const logOf = (home) => home.read(path.join(home.profileDir, 'logs', 'main.log'));
const hasMarker = (home) => fs.existsSync(path.join(home.profileDir, 'session.running'));

async function connect(transport) {
  const client = new Client({ name: 'sdk-client', version: '1.0.0' });
  onTestFinished(() => client.close());
  await client.connect(transport);
  return client;
}

function overHttp({ url, token }) {
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  return connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
}

function overBridge(home, [command, ...args]) {
  return connect(new StdioClientTransport({ command, args, env: home.env, stderr: 'ignore' }));
}

async function statusOf(client) {
  return (await client.callTool({ name: 'agent_status' })).content[0].text;
}

describe('the endpoint', () => {
  test('the official client lists its tools and calls one', async () => {
    const home = makeHome();
    const client = await overHttp(await startStudio(home, { projects: [{ name: 'garden', plugins: GALLERY }] }));
    expect(client.getServerVersion()).toMatchObject({ name: 'narraleaf-studio', version: '2.0.0' });
    expect((await client.listTools()).tools).toHaveLength(81 + 6);
    expect(await statusOf(client)).toContain(`- garden (${home.at('novels/garden')}): active, follow mode off`);
    expect(logOf(home)).toMatch(/Z \[INFO] \[MainProcess] \[Agent] agent_status ok in \d+ms \(sdk-client\)\n$/);
  });

  test('a slow call is finished and logged after its client has given up', async () => {
    const home = makeHome();
    const studio = await startStudio(home, { delays: { build: 600 } });
    const client = await overHttp(studio);
    const call = client.callTool({ name: 'build', arguments: { target: 'web' } }, { timeout: 200 });
    await expect(call).rejects.toThrow('timed out');
    await expect
      .poll(studio.calls, { timeout: 5000 })
      .toEqual([{ name: 'build', arguments: { target: 'web' }, client: 'sdk-client', outcome: 'ok' }]);
    expect(logOf(home)).toMatch(/\[Agent] build ok in \d{3,}ms \(sdk-client\)\n$/);
  });

  test('the official client gets a chosen result, the guide, the prompt and 35 write tools', async () => {
    const shot = { content: [{ type: 'image', mimeType: 'image/png', data: 'AAAA' }] };
    const client = await overHttp(await startStudio(makeHome(), { results: { ui_screenshot: shot } }));
    expect(await client.callTool({ name: 'ui_screenshot' })).toEqual(shot);
    expect((await client.readResource({ uri: 'narraleaf://guide/workflow' })).contents[0].text).toHaveLength(39_500);
    expect((await client.getPrompt({ name: 'make_game' })).messages).toHaveLength(1);
    expect((await client.listTools()).tools.filter(({ annotations }) => !annotations.readOnlyHint)).toHaveLength(35);
  });

  test('a write is refused and logged while the author has paused the agent', async () => {
    const home = makeHome();
    const client = await overHttp(await startStudio(home, { projects: [{ name: 'garden', paused: true }] }));
    expect(await client.callTool({ name: 'story_apply', arguments: { source: '#scene Opening' } })).toMatchObject({
      isError: true,
    });
    expect(logOf(home)).toContain('[WARN] [MainProcess] [Agent] story_apply paused in ');
  });

  test('requests meet its tests in order', async () => {
    const studio = await startStudio(makeHome());
    const authorization = `bearer  ${studio.token}`;
    const status = async (options, body = '') => {
      const request = http.request(studio.url, { method: 'POST', agent: false, ...options });
      const [response] = await once(request.end(body), 'response');
      response.destroy();
      return response.statusCode;
    };
    expect(await status({ headers: { authorization, origin: 'null' } })).toBe(403);
    expect(await status({ headers: { authorization, host: 'example.test' } })).toBe(403);
    expect(await status({ path: '/other' })).toBe(401);
    expect(await status({ headers: { authorization }, path: '/other' })).toBe(404);
    expect(await status({ headers: { authorization }, method: 'DELETE', path: '/mcp/?a' })).toBe(200);
    expect(await status({ headers: { authorization, accept: 'text/event-stream' }, method: 'GET' })).toBe(200);
    expect(await status({ headers: { authorization }, method: 'PUT' })).toBe(405);
    expect(await status({ headers: { authorization } }, ' '.repeat(4 * 1024 * 1024 + 1))).toBe(413);
    expect(await status({ headers: { authorization } }, '{')).toBe(400);
    expect(await status({ headers: { authorization } }, '{"jsonrpc":"2.0","method":"notifications/x"}')).toBe(202);
  });
});

describe('the tools', () => {
  async function start(options, home = makeHome()) {
    const studio = await startStudio(home, options);
    const client = await overHttp(studio);
    const call = async (name, args) => (await client.callTool({ name, arguments: args })).content[0];
    return { home, studio, client, call };
  }

  test("they are those that the doctor knows, in Studio's order and of Studio's size", async () => {
    const { client } = await start();
    const { tools } = await client.listTools();
    const lengths = tools.map(({ description }) => description.length);
    expect(new Set(tools.map(({ name, annotations }) => ({ name, readOnly: annotations.readOnlyHint })))).toEqual(
      new Set(BUILT_IN_TOOLS),
    );
    expect(tools.slice(26, 28).map(({ name }) => name)).toEqual(['story_show', 'story_apply']);
    expect(JSON.stringify({ tools }).length / 102_700).toBeCloseTo(1, 2);
    expect(lengths.reduce((sum, length) => sum + length) / 35_450).toBeCloseTo(1, 2);
    expect(Math.max(...lengths)).toBe(1838);
    expect(client.getInstructions()).toHaveLength(640);
    expect((await client.listResources()).resources).toHaveLength(10);
  });

  test('an unknown, missing or mistyped argument is refused, at any depth', async () => {
    const { call } = await start();
    for (const [name, args, fault] of [
      ['agent_status', { wait_for_previous: true }, 'wait_for_previous: unknown argument'],
      ['story_show', {}, 'scene: required'],
      ['ui_screenshot', { maxSize: '640' }, 'maxSize: expected integer, got string'],
      ['lint', { limit: 501 }, 'limit: must be from 1 to 500'],
      ['build', { target: 'dos' }, 'target: must be one of'],
      ['character_upsert', { group: 1 }, 'group: must match exactly one'],
      ['ui_patch', { surface: 'Title', ops: [{ op: 'add', x: '1' }] }, 'ops[0].x: expected number'],
    ]) {
      const { text } = await call(name, args);
      expect(text).toMatch(/^invalid_args: /);
      expect(text).toContain(fault);
    }
  });

  test('a scene comes whole, and a write of half of it deletes the rest, also after a restart', async () => {
    const { home, studio, call } = await start();
    const rows = chineseRows(2000);
    await studio.setScene('雨', rows);
    const lines = (await call('story_show', { scene: '雨' })).text.split('\n');
    expect(lines[0]).toMatch(/^# revision 1 /);
    expect(lines.slice(-2000)).toEqual(rows);

    const write = { source: lines.slice(0, -1000).join('\n'), baseRevision: 1 };
    await call('story_apply', write);
    expect((await call('story_apply', write)).text).toMatch(/^stale_revision/);
    expect((await studio.calls())[1].effect).toEqual({ order: 1, scene: '雨', revision: 2, rows: 1000, deleted: 1000 });
    await studio.crash();
    expect((await (await startStudio(home)).scene('雨')).rows).toEqual(rows.slice(0, 1000));
  });

  test.for([
    [false, [2, 1]],
    [true, [1, 2]],
  ])('with oneAtATime %s, a held write and a later one take effect in the order %j', async ([oneAtATime, order]) => {
    const { studio, call } = await start({ oneAtATime });
    await studio.hold('variable_upsert');
    const held = call('variable_upsert', { name: 'trust', valueType: 'number', defaultValue: 1 });
    await studio.whenHeld('variable_upsert');
    const later = call('story_apply', { source: '#scene Opening\nDawn.' });
    await expect.poll(studio.calls, { timeout: 20_000 }).toHaveLength(2);
    expect(await studio.variables()).toEqual([]);

    await studio.release('variable_upsert');
    await Promise.all([held, later]);
    expect((await studio.calls()).map(({ effect }) => effect.order)).toEqual(order);
    expect(await studio.variables()).toMatchObject([{ name: 'trust', defaultValue: 1 }]);
  });

  test('a screenshot is a PNG as wide as maxSize', async () => {
    const { call } = await start();
    const png = Buffer.from((await call('ui_screenshot', { maxSize: 640 })).data, 'base64');
    expect([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(['PNG', 640, 360]);
  });
});

describe('the profile', () => {
  test('an outside edit is lost at the next change', async () => {
    const home = makeHome();
    const studio = await startStudio(home);
    writeProfile(home);
    await studio.setAccess(false);
    expect(settingsOf(home)).toMatchObject({ enabled: false, port: studio.port, token: studio.token, url: null });
  });

  test('a quit leaves url behind, and a crash the marker too', async () => {
    const home = makeHome();
    const studio = await startStudio(home);
    await studio.quit();
    expect([settingsOf(home).url, hasMarker(home)]).toEqual([studio.url, false]);
    await (await startStudio(home)).crash();
    expect([settingsOf(home).url, hasMarker(home)]).toEqual([studio.url, true]);
  });

  test('a file with a BOM is reset', async () => {
    const home = makeHome();
    const { file, token } = writeProfile(home);
    home.write(file, `\uFEFF${home.read(file)}`);
    expect((await startStudio(home)).token).not.toBe(token);
    expect(settingsOf(home).enabled).toBe(false);
  });

  test('a schema 1 file on the old default port is migrated', async () => {
    const home = makeHome();
    const [port, defaultPort] = [await freePort(), await freePort()];
    await startStudio(home, { schemaVersion: 1, port, oldDefaultPort: port, defaultPort });
    expect(settingsOf(home)).toMatchObject({ schemaVersion: 2, port: defaultPort });
  });

  test.for([
    ['A', { keepsPort: true, serves: true }],
    ['B', { keepsPort: false, serves: true }],
    ['C', { keepsPort: false, serves: true }],
    ['D', { keepsPort: true, serves: false }],
  ])('generation %s meets a taken port in its own way', async ([generation, expected]) => {
    const home = makeHome();
    const { port } = await startListener('web-page');
    await startStudio(home, { generation, port });
    expect({ keepsPort: settingsOf(home).port === port, serves: settingsOf(home).url !== null }).toEqual(expected);
  });
});

describe('the bridge', () => {
  const bridge = [process.execPath, MAIN, '--mcp-stdio'];

  test('the official client reaches Studio through it, across a new token and port', async () => {
    const home = makeHome();
    const studio = await startStudio(home);
    const client = await overBridge(home, bridge);
    await studio.regenerateToken();
    await studio.setPort(await freePort());
    expect(await statusOf(client)).toContain('Open projects (1):');
  });

  test('it says that access is off from the file alone', async () => {
    const home = makeHome();
    writeProfile(home, { enabled: false });
    await expect(overBridge(home, bridge)).rejects.toMatchObject({
      code: -32_001,
      message: expect.stringContaining('Agent access is turned off'),
    });
  });

  test('with --user-data-dir it answers the handshake itself and never opens Studio', async () => {
    const home = makeHome();
    writeProfile(home);
    const client = await overBridge(home, [...bridge, `--user-data-dir=${home.profileDir}`]);
    expect((await client.listTools()).tools).toHaveLength(81);
    await expect(statusOf(client)).rejects.toThrow('is not running on this profile');
    expect(hasMarker(home)).toBe(false);
  });

  // Skipped on Windows, which cannot run the shell script that `installStudio` writes as a fake Studio executable.
  test.skipIf(process.platform === 'win32')('the installed one opens Studio at the first tool call', async () => {
    const home = makeHome();
    writeProfile(home);
    const client = await overBridge(home, [installStudio(home), '--mcp-stdio']);
    expect(hasMarker(home)).toBe(false);
    expect(await statusOf(client)).toContain('No project is open');
    expect(logOf(home)).toContain('sdk-client connected');
  });
});
