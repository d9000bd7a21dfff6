import * as v from 'valibot';
import { variable, type Env, type Host } from './host.ts';
import { currentInvocation } from './terminal/invocation.ts';
import { runProgram } from './processes/programs.ts';
import { successfulOutput, systemPath, systemRoot } from './processes/system-tools.ts';

/** The internal flag that makes this program print the OS edition as JSON. commands/cli/start.ts handles it. */
const MACHINE_FACTS_FLAG = '--internal-machine-facts';
/** The time allowed for reading the OS edition. On Windows, systeminformation runs seven slow PowerShell queries. */
const TIMEOUT_MS = 10_000;
const INHERITED_VARIABLES = [
  'SystemRoot',
  'SystemDrive',
  'windir',
  'ComSpec',
  'PATHEXT',
  'TEMP',
  'USERPROFILE',
  'LOCALAPPDATA',
];
/**
 * A PATH in which no program can be found, used on Linux while reading the OS edition. It stops the systeminformation
 * library from running `hostname -f`, which would make a DNS query.
 */
const PATH_WITHOUT_TOOLS = '/dev/null';

const text = v.pipe(v.string(), v.maxLength(100));
const machineFacts = v.object({ edition: text, build: v.optional(text), hypervisor: v.optional(v.boolean()) });

export type MachineFacts = v.InferOutput<typeof machineFacts>;

/**
 * Reads the OS edition for a support report, or returns undefined on failure. The systeminformation library runs tools
 * from PATH with no timeout, so it is called in a child process whose PATH has only system folders.
 */
export async function readMachineFacts(
  host: Host,
  { executable, script } = currentInvocation(),
  timeoutMs = TIMEOUT_MS,
): Promise<MachineFacts | undefined> {
  const args = [...(script === undefined ? [] : [script]), MACHINE_FACTS_FLAG];
  const passedOn: Env = Object.fromEntries(INHERITED_VARIABLES.map((name) => [name, variable(host, name)]));
  const env = { ...passedOn, HOME: host.home, PATH: host.platform === 'linux' ? PATH_WITHOUT_TOOLS : systemPath(host) };
  // Run the child process in a system folder. Windows searches the working folder for programs, and ours is often
  // Downloads.
  const cwd = host.platform === 'win32' ? systemRoot(host) : '/';
  const answer = successfulOutput(await runProgram(host, executable, args, { cwd, env, timeoutMs }));
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), machineFacts), answer?.toString());
  return parsed.success ? parsed.output : undefined;
}

/** Prints the OS edition as JSON. The computer's name and serial number are private, so they are left out. */
export async function printMachineFacts(): Promise<void> {
  const { osInfo } = await import('systeminformation/os-info');
  const { distro, release, codename, build, hypervisor } = await osInfo();
  if (!distro || distro === 'unknown') return;
  const isWindows = process.platform === 'win32';
  const facts: MachineFacts = {
    edition: `${distro} ${isWindows ? codename : release}`.trim(),
    build: build || undefined,
    hypervisor: isWindows ? (hypervisor ?? undefined) : undefined,
  };
  process.stdout.write(JSON.stringify(facts));
}
