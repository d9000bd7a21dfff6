import { variable, type Host } from '../host.ts';
import { findProgram, runProgram } from '../processes/programs.ts';
import { askPowerShell, canRunWindowsTools } from '../processes/system-tools.ts';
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

interface ClipboardCommand {
  readonly program: string;
  readonly args?: readonly string[];
  readonly input: Buffer;
  readonly env?: Readonly<Record<string, string>>;
}

export async function copyText(host: Host, text: string): Promise<boolean> {
  if (canRunWindowsTools(host) && (await copyThroughPowerShell(host, text))) return true;
  for (const command of clipboardCommands(host, text)) {
    if (await copyThrough(host, command)) return true;
  }
  return false;
}

/** Sets the clipboard with PowerShell. The text may be secret, so it goes to stdin: other users can see arguments. */
async function copyThroughPowerShell(host: Host, text: string): Promise<boolean> {
  const answer = await askPowerShell(host, COPY_SCRIPT, POWERSHELL_TIMEOUT_MS, text);
  return answer?.includes('copied') ?? false;
}

function clipboardCommands(host: Host, text: string): ClipboardCommand[] {
  const input = Buffer.from(text);
  // clip.exe reads its input in the console's code page, unless a byte order mark (BOM) marks it as UTF-16. The BOM may
  // end up in the pasted text, so pure ASCII text is sent without one.
  const forClip = input.length === text.length ? input : Buffer.from(`\ufeff${text}`, 'utf16le');
  if (host.platform === 'win32') return [{ program: 'clip', input: forClip }];
  if (host.platform === 'darwin') return [{ program: 'pbcopy', input, env: { LC_ALL: 'en_US.UTF-8' } }];
  const commands: ClipboardCommand[] = [];
  if (isWsl(host)) commands.push({ program: 'clip.exe', input: forClip });
  if (variable(host, 'WAYLAND_DISPLAY')) commands.push({ program: 'wl-copy', args: ['--type', 'text/plain'], input });
  if (variable(host, 'DISPLAY')) {
    commands.push({ program: 'xclip', args: ['-selection', 'clipboard'], input });
    commands.push({ program: 'xsel', args: ['--clipboard', '--input'], input });
  }
  return commands;
}

async function copyThrough(host: Host, { program, args = [], input, env }: ClipboardCommand): Promise<boolean> {
  const file = findProgram(host, program);
  if (file === undefined) return false;
  const run = await runProgram(host, file, args, {
    input,
    env: { ...host.env, ...env },
    timeoutMs: PROGRAM_TIMEOUT_MS,
    // xclip and wl-copy leave a process running to serve the clipboard. That process would never close an output pipe.
    ignoresOutput: true,
  });
  return run.outcome === 'exited' && run.exitCode === 0;
}
