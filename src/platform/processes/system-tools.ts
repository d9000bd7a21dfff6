import { variable, type Host } from '../host.ts';
import { isWsl, toWslPath } from '../windows/wsl.ts';
import type { ProgramRun } from './child-process.ts';
import { findProgram, runProgram } from './programs.ts';

/** The timeout for a system tool such as netsh or ps. Without a timeout, Windows' tasklist can hang for minutes. */
export const TOOL_TIMEOUT_MS = 2500;

const UNIX_FOLDERS = '/usr/sbin:/usr/bin:/sbin:/bin';
const WINDOWS_FOLDERS = ['System32', 'System32\\WindowsPowerShell\\v1.0'];

export function canRunWindowsTools(host: Host): boolean {
  return host.platform === 'win32' || isWsl(host);
}

export async function runWindowsTool(
  host: Host,
  name: string,
  args: readonly string[],
  timeoutMs = TOOL_TIMEOUT_MS,
  input?: string,
): Promise<ProgramRun | undefined> {
  const program = findWindowsTool(host, name);
  return program === undefined ? undefined : runProgram(host, program, args, { timeoutMs, input });
}

export async function askWindowsTool(...call: Parameters<typeof runWindowsTool>): Promise<Buffer | undefined> {
  return successfulOutput(await runWindowsTool(...call));
}

export function askPowerShell(
  host: Host,
  script: string,
  timeoutMs: number,
  input?: string,
): Promise<Buffer | undefined> {
  return askWindowsTool(host, 'powershell', ['-NoProfile', '-NonInteractive', '-Command', script], timeoutMs, input);
}

export async function askUnixTool(
  host: Host,
  name: string,
  args: readonly string[],
  timeoutMs = TOOL_TIMEOUT_MS,
): Promise<string | undefined> {
  const program = findTool(host, name, UNIX_FOLDERS);
  if (program === undefined) return undefined;
  // Without a UTF-8 locale, ps and lsof print Japanese names as escape sequences.
  const env = { ...host.env, LC_ALL: 'en_US.UTF-8' };
  return successfulOutput(await runProgram(host, program, args, { env, timeoutMs }))?.toString('utf8');
}

export function successfulOutput(run: ProgramRun | undefined): Buffer | undefined {
  return run?.outcome === 'exited' && run.exitCode === 0 && run.stdout.length > 0 ? run.stdout : undefined;
}

export function systemPath(host: Host): string {
  return host.platform === 'win32' ? windowsFolders(host).join(';') : UNIX_FOLDERS;
}

export function systemRoot(host: Host): string {
  return variable(host, 'SystemRoot') ?? 'C:\\Windows';
}

function windowsFolders(host: Host): string[] {
  return WINDOWS_FOLDERS.map((folder) => `${systemRoot(host)}\\${folder}`);
}

function findWindowsTool(host: Host, name: string): string | undefined {
  if (host.platform === 'win32') return findTool(host, name, systemPath(host));
  const wslFolders = windowsFolders(host).flatMap((folder) => toWslPath(host, folder) ?? []);
  return findTool(host, name.includes('.') ? name : `${name}.exe`, wslFolders.join(':'));
}

function findTool(host: Host, name: string, fallbackPath: string): string | undefined {
  return findProgram(host, name) ?? findProgram({ ...host, env: { PATH: fallbackPath } }, name);
}
