import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import { onTestFinished } from 'vitest';
import { CLI } from '../home.ts';
import { holdToSchema } from '../json-schema.ts';

const SYSTEM_PATH = '/usr/sbin:/usr/bin:/sbin:/bin';

/** Occupies a port on 127.0.0.1 until the test ends, never answering. `received()` returns the text sent to it. */
export async function holdPort() {
  let received = '';
  const server = net.createServer((socket) => {
    socket.on('data', (chunk) => (received += chunk)).on('error', () => {});
    socket.unref();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { port: server.address().port, received: () => received };
}

/** A port that was free a moment ago. */
export async function sparePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/**
 * Runs the built CLI in a Linux network namespace of its own, where any port may be used. The test is skipped,
 * saying why, where the system or the account cannot make one. `skip` comes from the test's context.
 *
 * - `denyBelow`: the kernel refuses to bind any lower port with EACCES, as Windows does in an excluded range.
 * - `dynamic`: the ephemeral range, which must not start below `denyBelow`.
 * - `holders`: `{ host, port }` listeners that accept and never answer. `holderPid` is their process.
 * - `loopback: false`: no network at all, as in a sandbox.
 */
export function runInNamespace(skip, home, args, { holders = [], env = {}, ...network } = {}) {
  skip(process.platform !== 'linux', 'only Linux has network namespaces');
  const canEnter = enter({ ...network, denyBelow: network.denyBelow ?? 1024 }, ['true'], home).status === 0;
  skip(!canEnter, 'this account cannot make a network namespace, or unshare, ip or setpriv is missing');

  const job = JSON.stringify({ holders, command: [...CLI, ...args], env: { ...home.env, ...env } });
  const { status, stdout, stderr, pid } = enter(network, [process.execPath, '-e', HOLD_AND_RUN, job], home);
  skip(stderr === 'no such address', 'this system has no IPv6');
  if (args.includes('--json')) holdToSchema(args, JSON.parse(stdout));
  return {
    exit: status,
    stdout,
    stderr,
    holderPid: pid,
    json: args.includes('--json') ? JSON.parse(stdout) : undefined,
  };
}

const HOLD_AND_RUN = `
  const { holders, command: [program, ...args], env } = JSON.parse(process.argv[1]);
  const listen = (address) => events.once(net.createServer().listen(address), 'listening');
  Promise.all(holders.map(listen)).then(
    () => process.exit(child_process.spawnSync(program, args, { env, stdio: 'inherit' }).status),
    (error) => (fs.writeSync(2, /AFNOSUPPORT|ADDRNOTAVAIL/.test(error.code) ? 'no such address' : error.stack), process.exit(99)),
  );`;

/** Runs `command` in a new network namespace. The writes to /proc/sys/net affect only that namespace. */
function enter({ denyBelow, dynamic = [49_152, 65_535], loopback = true }, command, home) {
  const steps = [
    loopback && 'ip link set lo up',
    `echo "${dynamic.join(' ')}" > /proc/sys/net/ipv4/ip_local_port_range`,
    denyBelow && `echo ${denyBelow} > /proc/sys/net/ipv4/ip_unprivileged_port_start`,
    `exec ${denyBelow ? 'setpriv --bounding-set=-net_bind_service --inh-caps=-net_bind_service' : ''} "$@"`,
  ];
  const flags = process.getuid() === 0 ? ['--net'] : ['--net', '--map-root-user'];
  return spawnSync('unshare', [...flags, 'sh', '-ec', steps.filter(Boolean).join('\n'), '-', ...command], {
    cwd: home.dir,
    env: { HOME: home.dir, PATH: SYSTEM_PATH },
    encoding: 'utf8',
    timeout: 50_000,
  });
}
