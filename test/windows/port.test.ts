import { describe, expect, test } from 'vitest';
import { diagnose, HTTP_CLIENTS, userFile } from '../support/clients.ts';
import { startListener, startStudio, writeProfile } from '../support/studio.ts';
import { JAPANESE } from '../support/system/windows-output.ts';
import { BUILDS, connectClients, makePc } from './support/pc.ts';
import { denyPortsBelow } from './support/wine.ts';

const SETTINGS = 'AppData/Roaming/NarraLeaf Studio/agent-mcp.json';

function expectAllOn(pc, port) {
  expect(pc.readJson(SETTINGS)).toMatchObject({ port, url: null });
  for (const client of HTTP_CLIENTS) expect(pc.read(userFile(pc, client))).toContain(`127.0.0.1:${port}/mcp`);
}

describe.for(BUILDS)('port %s', (build) => {
  test('a port that the kernel refuses is reserved, with its range, and --fix moves everything off it', async () => {
    const pc = makePc(build);
    connectClients(pc, writeProfile(pc, { port: 12_450 }));
    denyPortsBelow(27_400);
    pc.tool('netsh', { excludedportrange: JAPANESE.excluded([12_410, 12_509], [30_000, 30_059, '*']) });
    const before = pc.files();

    const { failures, finding } = await diagnose(pc);
    expect(failures).toEqual(['port.reserved']);
    expect(finding('port.reserved').details).toEqual({ port: 12_450, range: { start: 12_410, end: 12_509 } });
    const { exit, stdout } = await pc.run(['port']);
    expect([exit, stdout]).toEqual([1, expect.stringMatching(/12410.12509[^]*net stop winnat/)]);
    expect((await pc.run(['port', '30010', '--json'])).json.state).toBe('free');
    expect(await pc.run(['port', '--free'])).toMatchObject({ exit: 0, stdout: '27419\n', stderr: '' });

    expect((await pc.run(['doctor', '--fix', '--yes', '--transport', 'http', '--json'])).json.outcome).toBe('changed');
    expectAllOn(pc, 27_419);
    expect((await pc.run(['undo', '--yes'])).exit).toBe(0);
    expect(pc.files()).toEqual(before);
  });

  test("--set auto keeps out of Windows' dynamic range and its exclusions", async () => {
    const pc = makePc(build);
    connectClients(pc, writeProfile(pc));
    pc.tool('netsh', {
      dynamicport: JAPANESE.dynamic(1024, 29_000),
      excludedportrange: JAPANESE.excluded([30_100, 30_199, '*']),
    });

    expect((await diagnose(pc)).warnings).toContain('port.at-risk');
    expect((await pc.run(['port', '--set', 'auto', '--yes'])).exit).toBe(0);
    expectAllOn(pc, 30_219);
  });

  test("--set leaves a running Studio's file alone, and moves the clients once the author has moved Studio", async () => {
    const pc = makePc(build);
    const studio = await startStudio(pc, { log: false });
    connectClients(pc, studio);
    const before = pc.files();
    const set = () => pc.run(['port', '--set', '28000', '--yes', '--json']);

    expect(await set()).toMatchObject({ exit: 1, json: { outcome: 'needs-author' } });
    expect(pc.files()).toEqual(before);
    await studio.setPort(28_000);
    expect(await set()).toMatchObject({ exit: 0, json: { outcome: 'changed' } });
    expect((await diagnose(pc)).failures).toEqual([]);
  });

  test('names a holder from output in code page 932, and a portproxy rule in place of svchost.exe', async () => {
    const pc = makePc(build);
    const { port, received } = await startListener('mcp-server');
    const { token } = writeProfile(pc, { port });
    pc.tool('netstat', { '': JAPANESE.netstat([`0.0.0.0:${port}`, '0.0.0.0:0', 7312]) });
    pc.tool('tasklist', { '': JAPANESE.tasklist([JAPANESE.program, 7312]) });
    expect((await pc.run(['port', '--json'])).json).toMatchObject({
      state: 'in-use',
      pid: 7312,
      name: JAPANESE.program,
    });

    pc.tool('tasklist', { '': JAPANESE.tasklist(['svchost.exe', 7312]) });
    pc.tool('netsh', { all: JAPANESE.portproxy(['*', port, '172.20.1.2', 4100]) });
    const { stdout } = await pc.run(['port']);
    expect(stdout).toContain(`netsh interface portproxy delete v4tov4 listenport=${port} listenaddress=*`);
    expect(stdout).not.toContain('svchost');
    expect(received()).not.toContain(token);
  });
});
