import { setTimeout as sleep } from 'node:timers/promises';
import { variable, type Host } from '../host.ts';
import { findProgram, runProgram } from '../processes/programs.ts';
import { isWsl } from '../windows/wsl.ts';

const PROGRAM_TIMEOUT_MS = 3000;
/** PowerShell starts twice, to write the clipboard and to read it back, and takes a second or two each time. */
const POWERSHELL_TIMEOUT_MS = 8000;

interface Copier {
  readonly program: string;
  readonly args?: readonly string[];
  readonly input: Buffer;
  readonly env?: Readonly<Record<string, string>>;
}

/** Copies text to the clipboard. Returns false when no clipboard could be reached. */
export async function copyText(host: Host, text: string): Promise<boolean> {
  if (host.platform === 'win32' && (await copyThroughPowerShell(text))) return true;
  for (const copier of copiersOf(host, text)) {
    if (await copyThrough(host, copier)) return true;
  }
  return false;
}

/**
 * Copies with clipboardy, which only on Windows works from a bundle and calls its program by absolute path. A
 * PowerShell restricted by policy can exit successfully without copying, so the text is read back.
 */
async function copyThroughPowerShell(text: string): Promise<boolean> {
  const { default: clipboard } = await import('clipboardy');
  const copy = async (): Promise<boolean> => {
    await clipboard.write(text);
    return (await clipboard.read()).trim() === text.trim();
  };
  return Promise.race([copy().catch(() => false), sleep(POWERSHELL_TIMEOUT_MS, false, { ref: false })]);
}

function copiersOf(host: Host, text: string): Copier[] {
  const input = Buffer.from(text);
  // clip.exe assumes the console's code page unless a BOM says UTF-16. The BOM may get pasted, so ASCII goes without.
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
