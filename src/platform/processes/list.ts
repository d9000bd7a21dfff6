import { posix } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import * as v from 'valibot';
import { decodeToolOutput } from '../windows/code-page.ts';
import { readText } from '../files.ts';
import type { Host } from '../host.ts';
import { askPowerShell, askUnixTool, askWindowsTool } from './system-tools.ts';
import { isWsl } from '../windows/wsl.ts';

const POWERSHELL_TIMEOUT_MS = 6000;

export interface RunningProcess {
  readonly pid: number;
  readonly name: string;
  readonly executable?: string;
  /** The process's command line, if known. It may hold other programs' secrets, so never print it. */
  readonly commandLine?: string;
  /** The process's start time in epoch milliseconds. `listProcesses` fills it in only on Windows. */
  readonly startedAt?: number;
}

/**
 * Lists running processes, or returns undefined on failure. Under WSL, Windows processes are included. Getting their
 * command lines takes a second or two, so it is done only for the process names that `needsCommandLine` accepts.
 */
export async function listProcesses(
  host: Host,
  needsCommandLine?: (name: string) => boolean,
): Promise<RunningProcess[] | undefined> {
  if (host.platform === 'darwin') return macosProcesses(host);
  const linux = host.platform === 'linux' ? linuxProcesses(host, needsCommandLine) : [];
  if (host.platform === 'linux' && !isWsl(host)) return unlessEmpty(linux);

  const windows = await windowsProcesses(host);
  if (!windows) return undefined;
  const wanted = windows.filter(({ name }) => needsCommandLine?.(name)).map(({ pid }) => pid);
  const details = wanted.length > 0 ? await windowsDetails(host, wanted) : undefined;
  return [...linux, ...windows.map((each) => ({ ...each, ...details?.get(each.pid) }))];
}

/** Lists Windows' processes by name and pid only, because tasklist's other columns are localised. */
export async function windowsProcesses(host: Host, timeoutMs?: number): Promise<RunningProcess[] | undefined> {
  const answer = await askWindowsTool(host, 'tasklist', ['/fo', 'csv', '/nh'], timeoutMs);
  if (!answer) return undefined;
  // Keep only tasklist's name and pid columns. They are usually ASCII, which spares us looking up the code page.
  const rows = answer.toString('latin1').match(/^".*?","\d+"/gm) ?? [];
  const text = await decodeToolOutput(host, Buffer.from(rows.join('\n'), 'latin1'), timeoutMs);
  return unlessEmpty(
    [...text.matchAll(/^"(.*)","(\d+)"$/gm)].map(([, name = '', pid]) => ({ pid: Number(pid), name })),
  );
}

export function linuxProcesses(host: Host, needsExecutable?: (name: string) => boolean): RunningProcess[] {
  return linuxPids(host).flatMap((pid) => linuxProcess(host, pid, needsExecutable) ?? []);
}

export function linuxPids(host: Host): number[] {
  return host.files
    .list('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map(Number);
}

export function linuxProcess(
  host: Host,
  pid: number,
  needsExecutable = (_name: string): boolean => true,
): RunningProcess | undefined {
  const words = readText(host.files, `/proc/${pid}/cmdline`)?.replace(/\0+$/, '');
  if (!words) return undefined;
  // Take the process's name from /proc/PID/cmdline, because /proc/PID/comm is cut off at 15 bytes. The name ends at a
  // NUL or at " -", because Electron separates its arguments with spaces.
  const name = posix.basename(words.split(/\0| -/, 1)[0] ?? '');
  const link = `/proc/${pid}/exe`;
  const executable = needsExecutable(name) ? host.files.realPath(link) : link;
  return { pid, name, commandLine: words.replaceAll('\0', ' '), ...(executable === link ? {} : { executable }) };
}

/**
 * Lists macOS processes. ps is run once for paths and once for arguments, because both may contain spaces and ps
 * truncates every column but the last.
 */
async function macosProcesses(host: Host): Promise<RunningProcess[] | undefined> {
  const [executables, commandLines] = await Promise.all([psColumn(host, 'comm'), psColumn(host, 'args')]);
  return unlessEmpty(
    [...executables].map(([pid, executable]) => ({
      pid,
      name: posix.basename(executable),
      executable: posix.isAbsolute(executable) ? executable : undefined,
      commandLine: commandLines.get(pid),
    })),
  );
}

export async function psColumn(host: Host, column: string, whose: '-A' | '-x' = '-A'): Promise<Map<number, string>> {
  const text = (await askUnixTool(host, 'ps', [whose, '-ww', '-o', 'pid=', '-o', `${column}=`])) ?? '';
  return new Map([...text.matchAll(/^ *(\d+) +(.+)$/gm)].map(([, pid, value = '']) => [Number(pid), value]));
}

/**
 * Asks PowerShell for each process's start time, path and command line. Windows withholds the path and command line of
 * an elevated process, or another user's.
 */
async function windowsDetails(host: Host, pids: readonly number[]): Promise<Map<number, Partial<RunningProcess>>> {
  const filter = pids.map((pid) => `ProcessId=${pid}`).join(' OR ');
  const script =
    '[Console]::OutputEncoding = [Text.Encoding]::UTF8; ' +
    `Get-CimInstance Win32_Process -Filter '${filter}' | ` +
    'Select-Object ProcessId,ExecutablePath,CommandLine,CreationDate | ConvertTo-Json -Compress';
  const answer = await askPowerShell(host, script, POWERSHELL_TIMEOUT_MS);

  const text = v.pipe(
    v.nullable(v.string()),
    v.transform((value) => value || undefined),
  );
  const row = v.object({
    ProcessId: v.number(),
    ExecutablePath: text,
    CommandLine: text,
    CreationDate: v.optional(v.unknown()),
  });
  // ConvertTo-Json does not wrap a single result in an array.
  const schema = v.pipe(v.string(), v.parseJson(), v.union([v.array(row), row]));
  const parsed = v.safeParse(schema, answer && legacyHookDecode(answer));
  const rows = parsed.success ? [parsed.output].flat() : [];
  return new Map(
    rows.map((each) => [
      each.ProcessId,
      { executable: each.ExecutablePath, commandLine: each.CommandLine, startedAt: jsonDate(each.CreationDate) },
    ]),
  );
}

function jsonDate(value: unknown): number | undefined {
  const digits = typeof value === 'string' ? /^\/Date\((\d+)/.exec(value)?.[1] : undefined;
  return digits === undefined ? undefined : Number(digits);
}

/** Treats an empty process list as a failure to list, since at least this process is running. */
function unlessEmpty(processes: RunningProcess[]): RunningProcess[] | undefined {
  return processes.length > 0 ? processes : undefined;
}
