import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { currentHost } from '../../../src/platform/host.ts';
import { acceptsConnections } from '../../../src/platform/ports/loopback.ts';
import { inspectPort } from '../../../src/platform/ports/state.ts';
import { holdPort, sparePort } from '../../support/system/network.ts';
import { HANG, makeToolHost } from '../../support/programs.ts';
import { ENGLISH, JAPANESE, LOCALES } from '../../support/system/windows-output.ts';

const patient = { lookupMs: 20_000 };
const held = { kind: 'in-use', listening: true };

describe('on this machine', () => {
  test('a free port is free, and is let go again', async () => {
    const port = await sparePort();
    expect(await inspectPort(currentHost(), port)).toEqual({ kind: 'free' });
    expect(await acceptsConnections(port)).toBe(false);
  });

  test('a listener that never answers is named, and is sent nothing', async () => {
    const { port, received } = await holdPort();
    const name = path.basename(process.execPath);
    expect(await inspectPort(currentHost(), port, patient)).toEqual({ ...held, pid: process.pid, name });
    expect(await acceptsConnections(port)).toBe(true);
    expect(received()).toBe('');
  });

  test('a port lent to an outgoing connection is in use, with no listener', async ({ skip }) => {
    skip(process.platform !== 'linux', 'other systems let such a port be bound');
    const socket = net.connect((await holdPort()).port, '127.0.0.1');
    onTestFinished(() => void socket.destroy());
    await once(socket, 'connect');
    const state = await inspectPort(currentHost(), socket.localPort, patient);
    expect(state).toMatchObject({ kind: 'in-use', listening: false, pid: process.pid });
  });

  test('without a bind, a closed port is unknown and not free', async () => {
    const { host } = makeToolHost('linux');
    expect(await inspectPort(host, await sparePort(), { bind: false })).toEqual({ kind: 'unknown' });
  });
});

describe('on Windows', () => {
  async function inspectHeld(locale, { sockets, rules = () => [], processes }) {
    const { port } = await holdPort();
    const { host, tool } = makeToolHost('win32');
    tool('netstat', { '-ano': locale.netstat(...sockets(port)) });
    tool('tasklist', { csv: locale.tasklist(['System', 4], ...processes) });
    tool('netsh', { portproxy: locale.portproxy(...rules(port)) });
    tool('chcp', { '': locale.chcp });
    return { port, state: await inspectPort(host, port, patient) };
  }

  test.for(LOCALES)('the holder is named from output in $name', async (locale) => {
    const { state } = await inspectHeld(locale, {
      sockets: (port) => [
        ['127.0.0.1:9', `127.0.0.1:${port}`, 11],
        [`127.0.0.1:${port}`, '127.0.0.1:9', 0],
        [`192.168.1.5:${port}`, '0.0.0.0:0', 12],
        [`[::1]:${port}`, '[::]:0', 13],
        [`[::]:${port}`, '[::]:0', 7312],
      ],
      processes: [[locale.program, 7312]],
    });
    expect(state).toEqual({ ...held, pid: 7312, name: locale.program });
  });

  test('of a wildcard and a loopback listener, the one that gets the traffic is named', async () => {
    const { state } = await inspectHeld(ENGLISH, {
      sockets: (port) => [
        [`0.0.0.0:${port}`, '0.0.0.0:0', 20],
        [`127.0.0.1:${port}`, '0.0.0.0:0', 21],
      ],
      processes: [],
    });
    expect(state).toEqual({ ...held, pid: 21 });
  });

  test('a portproxy rule is named instead of svchost.exe', async () => {
    const { port, state } = await inspectHeld(JAPANESE, {
      sockets: (at) => [[`0.0.0.0:${at}`, '0.0.0.0:0', 904]],
      rules: (at) => [
        ['192.168.1.5', at, '10.0.0.1', 1],
        ['*', at, '172.20.1.2', 3000],
      ],
      processes: [['svchost.exe', 904]],
    });
    const rule = { listenAddress: '*', listenPort: port, connectAddress: '172.20.1.2', connectPort: 3000 };
    expect(state).toEqual({ ...held, rule });
  });

  test('a portproxy rule that lost the port to another program is not blamed', async () => {
    const { state } = await inspectHeld(ENGLISH, {
      sockets: (port) => [[`127.0.0.1:${port}`, '0.0.0.0:0', 30]],
      rules: (port) => [['127.0.0.1', port, '172.20.1.2', 3000]],
      processes: [['demo.exe', 30]],
    });
    expect(state).toEqual({ ...held, pid: 30, name: 'demo.exe' });
  });

  test.for([
    ['are missing', undefined],
    ['are silent', {}],
    ['hang', { '': HANG }],
  ])('the port is still in use when the tools %s', async ([, replies]) => {
    const { host, tool } = makeToolHost('win32');
    for (const name of replies ? ['netstat', 'tasklist', 'netsh'] : []) tool(name, replies);
    expect(await inspectPort(host, (await holdPort()).port)).toEqual(held);
  });

  test('a port that binds is free whatever netsh says, and no tool is started', async () => {
    const { host, tool } = makeToolHost('win32');
    const runs = tool('netsh', { excludedportrange: ENGLISH.excluded([1024, 65_535]) });
    expect(await inspectPort(host, await sparePort())).toEqual({ kind: 'free' });
    expect(runs()).toEqual([]);
  });

  test('without a bind, an unstarred range is reserved and a starred one is not', async () => {
    const port = await sparePort();
    const { host, tool } = makeToolHost('win32');
    const options = { ...patient, bind: false };
    tool('netsh', { excludedportrange: JAPANESE.excluded([port - 99, port]) });
    expect(await inspectPort(host, port, options)).toEqual({
      kind: 'reserved',
      range: { start: port - 99, end: port },
    });
    tool('netsh', { excludedportrange: JAPANESE.excluded([port - 99, port - 1], [port, port, '*']) });
    expect(await inspectPort(host, port, options)).toEqual({ kind: 'unknown' });
  });
});

describe('on macOS', () => {
  const needsPosix = (skip) => skip(process.platform === 'win32', 'a stand-in for a Unix tool needs a Unix system');

  test('the wildcard holder is named, and not the one on ::1', async ({ skip }) => {
    needsPosix(skip);
    const { port } = await holdPort();
    const { host, tool } = makeToolHost('darwin');
    tool('lsof', { [`-iTCP:${port}`]: `p11\ncother\nf3\nn[::1]:${port}\np7312\ncDemo\\x20App\nf19\nn*:${port}\n` });
    expect(await inspectPort(host, port, patient)).toEqual({ ...held, pid: 7312, name: 'Demo App' });
  });

  test("another user's holder, which lsof hides, goes unnamed", async ({ skip }) => {
    needsPosix(skip);
    const { host, tool } = makeToolHost('darwin');
    tool('lsof', { '': { exit: 1 } });
    expect(await inspectPort(host, (await holdPort()).port, patient)).toEqual(held);
  });
});
