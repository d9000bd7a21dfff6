import { variable, type Host } from '../host.ts';
import { findProgram, runProgram } from '../processes/programs.ts';
import { canRunWindowsTools, runWindowsTool, successfulOutput } from '../processes/system-tools.ts';
import { isWsl } from '../windows/wsl.ts';

const PROGRAM_TIMEOUT_MS = 3000;
const POWERSHELL_TIMEOUT_MS = 8000;
/**
 * A PowerShell script that copies stdin to the clipboard, and prints `copied` if it can read the same text back. It is
 * passed to PowerShell as plain text. The clipboardy library uses `-EncodedCommand` and `-ExecutionPolicy Bypass`
 * instead, but virus scanners flag those options when an unsigned program starts PowerShell.
 */
const COPY_SCRIPT = [
  "$ErrorActionPreference = 'Stop'",
  '$text = [IO.StreamReader]::new([Console]::OpenStandardInput(), [Text.Encoding]::UTF8).ReadToEnd()',
  'Set-Clipboard -Value $text',
  "if ((Get-Clipboard -Raw) -ceq $text) { 'copied' }",
].join('; ');

interface Copier {
  readonly program: string;
  readonly args?: readonly string[];
  readonly input: Buffer;
  readonly env?: Readonly<Record<string, string>>;
}

/** Copies text to the clipboard. Returns false when no clipboard could be reached. */
export async function copyText(host: Host, text: string): Promise<boolean> {
  if (canRunWindowsTools(host) && (await copyThroughPowerShell(host, text))) return true;
  for (const copier of copiersOf(host, text)) {
    if (await copyThrough(host, copier)) return true;
  }
  return false;
}

/** Sets the clipboard with PowerShell. The text may be secret, so it goes to stdin: arguments are visible to others. */
async function copyThroughPowerShell(host: Host, text: string): Promise<boolean> {
  const args = ['-NoProfile', '-NonInteractive', '-Command', COPY_SCRIPT];
  const run = await runWindowsTool(host, 'powershell', args, POWERSHELL_TIMEOUT_MS, text);
  return successfulOutput(run)?.includes('copied') ?? false;
}

function copiersOf(host: Host, text: string): Copier[] {
  const input = Buffer.from(text);
  // clip.exe reads its input in the console's code page, unless a byte order mark (BOM) marks it as UTF-16. The BOM may
  // end up in the pasted text, so pure ASCII text is sent without one.
  const forClip = input.length === text.length ? input : Buffer.from(`\ufeff${text}`, 'utf16le');
  if (host.platform === 'win32') return [{ program: 'clip', input: forClip }];
  if (host.platform === 'darwin') return [{ program: 'pbcopy', input, env: { LC_ALL: 'en_US.UTF-8' } }];
  return [
    ...(isWsl(host) ? [{ program: 'clip.exe', input: forClip }] : []),
    ...(variable(host, 'WAYLAND_DISPLAY') ? [{ program: 'wl-copy', args: ['--type', 'text/plain'], input }] : []),
    ...(variable(host, 'DISPLAY')
      ? [
          { program: 'xclip', args: ['-selection', 'clipboard'], input },
          { program: 'xsel', args: ['--clipboard', '--input'], input },
        ]
      : []),
  ];
}

async function copyThrough(host: Host, { program, args = [], input, env }: Copier): Promise<boolean> {
  const file = findProgram(host, program);
  if (file === undefined) return false;
  const run = await runProgram(host, file, args, {
    input,
    env: { ...host.env, ...env },
    timeoutMs: PROGRAM_TIMEOUT_MS,
    // xclip and wl-copy leave a process behind to serve the text, which would hold an output pipe open for ever.
    ignoresOutput: true,
  });
  return run.outcome === 'exited' && run.exitCode === 0;
}
