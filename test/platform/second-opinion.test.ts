import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { networkConnections, processes } from 'systeminformation';
import { expect, onTestFinished, test } from 'vitest';
import { currentHost } from '../../src/platform/host.ts';
import { findHolder } from '../../src/platform/ports/holder.ts';
import { listProcesses } from '../../src/platform/processes/list.ts';
import { makeHome } from '../support/home.ts';

/**
 * Starts a process that listens on a port. Returns its pid and port, and a real `Host` with a temporary home folder.
 */
async function setUp() {
  const home = makeHome();
  const listen = "const s = net.createServer().listen(0, '127.0.0.1', () => process.send(s.address().port))";
  const child = spawn(process.execPath, ['-e', listen], {
    env: home.env,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  onTestFinished(() => void child.kill());
  const [port] = await once(child, 'message');
  return { pid: child.pid, port, host: { ...currentHost(), home: home.dir, cwd: home.dir, env: home.env } };
}

test('systeminformation names the same holder of a port', async () => {
  const { host, pid, port } = await setUp();
  const theirs = (await networkConnections()).find(
    (each) => Number(each.localPort) === port && each.state === 'LISTEN',
  );
  const ours = await findHolder(host, port, 30_000);
  expect({ ours: ours.pid, theirs: theirs?.pid }).toEqual({ ours: pid, theirs: pid });
});

test('systeminformation gives a process the same name', async () => {
  const { host, pid } = await setUp();
  const nameIn = (list) => list.find((each) => each.pid === pid)?.name;
  const name = path.basename(process.execPath);
  expect({ ours: nameIn(await listProcesses(host)), theirs: nameIn((await processes()).list) }).toEqual({
    ours: name,
    theirs: name,
  });
});
