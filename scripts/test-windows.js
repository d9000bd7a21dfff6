// Runs test/windows under Wine: the built CLI on Windows' Node.js, and the Windows executable. `--clients` runs
// test/windows/clients instead, with the Windows builds of real agent clients. Other arguments go to vitest.
import path from 'node:path';
import { execa } from 'execa';
import { writeExecutable } from './exe/executable.js';
import { windowsFromLinux } from './exe/target.js';
import { root } from './root.js';
import { condaTool } from './tools.js';
import { installWindowsClients } from './wine-clients.js';
import { copyWithShim } from './wine-shims.js';
import { withWine } from './wine.js';

if (process.platform !== 'linux') {
  console.error('This needs Linux and Wine. On Windows itself, run npm test and npm run test:exe.');
  process.exit(1);
}

const withClients = process.argv.includes('--clients');
const vitestArguments = process.argv.slice(2).filter((word) => word !== '--clients');

const clients = withClients ? await installWindowsClients() : undefined;
// Install PowerShell without its conda dependencies (`alone`), as it includes the .NET runtime that it needs.
const powerShellPrefix = await condaTool('powershell', '7.5.4', { platform: 'win-64', alone: true });
const powerShell = path.join(powerShellPrefix, 'powershell', 'pwsh.exe');
// `withWine` below reruns this script in a network namespace. Keep the executable's path in the environment, so that
// the rerun does not build it again.
const built = (process.env.NARRALEAF_WINDOWS_EXE ??= await buildExecutable());

process.exitCode = await withWine(async (wine) => {
  const executable = copyWithShim(built, path.join(wine.driveC, '..', '..', path.basename(built)));
  const files = withClients ? ['--exclude', 'test/windows/*.test.ts'] : ['--exclude', 'test/windows/clients/**'];
  const { exitCode } = await execa(
    'vitest',
    // One at a time: the tests share one registry, one account and one set of ports.
    ['run', '--mode', 'windows', '--no-file-parallelism', ...files, ...vitestArguments],
    {
      cwd: root,
      env: { NARRALEAF_WINE: JSON.stringify({ ...wine, executable, powerShell, clients }) },
      preferLocal: true,
      stdio: 'inherit',
      reject: false,
    },
  );
  return exitCode ?? 1;
});

async function buildExecutable() {
  const target = await windowsFromLinux();
  process.stderr.write(`Making ${path.basename(target.executable)}...\n`);
  await writeExecutable(target);
  return target.executable;
}
