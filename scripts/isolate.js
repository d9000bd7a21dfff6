import { execa } from 'execa';

const INSIDE = 'NARRALEAF_LOOPBACK_ONLY';

/**
 * Reruns the calling script in a Linux network namespace with only loopback, so that third-party programs cannot reach
 * another host. The outer process exits with the rerun's exit code, and only the rerun returns from this call. Download
 * everything before calling it.
 */
export async function enterLoopbackNamespace() {
  if (process.env[INSIDE]) return;

  // Creating a network namespace needs root. Other users become root inside a user namespace, if the system allows one.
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
