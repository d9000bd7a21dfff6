import { execa } from 'execa';

const INSIDE = 'NARRALEAF_LOOPBACK_ONLY';

/**
 * Starts this script again in a Linux network namespace that has loopback alone, and ends with it. Only the inner run
 * returns from here, so install everything first. Other people's programs then cannot reach any other host.
 */
export async function enterLoopbackNamespace() {
  if (process.env[INSIDE]) return;

  // Where the system allows it, a user namespace gives the same rights without root.
  const unshare = ['--net', ...(process.getuid?.() === 0 ? [] : ['--map-root-user'])];
  const withLoopback = [...unshare, 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
  const trial = await execa('unshare', [...withLoopback, 'true'], { reject: false });
  if (trial.failed) {
    process.stderr.write(
      `This needs a network namespace: Linux with unshare and ip (iproute2), and the right to make one.\n${trial.stderr}\n`,
    );
    process.exit(1);
  }

  const { exitCode } = await execa('unshare', [...withLoopback, process.execPath, ...process.argv.slice(1)], {
    env: { [INSIDE]: '1' },
    stdio: 'inherit',
    reject: false,
  });
  process.exit(exitCode ?? 1);
}
