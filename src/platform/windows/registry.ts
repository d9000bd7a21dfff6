import { decodeToolOutput } from './code-page.ts';
import type { Host } from '../host.ts';
import { successfulOutput, runWindowsTool } from '../processes/system-tools.ts';

const CODE_PAGES_KEY = 'HKLM\\SYSTEM\\CurrentControlSet\\Control\\Nls\\CodePage';

export type RegistryValues = Readonly<Record<string, string | number>>;

/**
 * Reads the values of a registry key such as `HKCU\Software\Example`: `{}` if the key is missing, undefined if reg
 * fails. A character outside the console's code page comes back as `?`, so check that a returned path exists.
 */
export async function readRegistry(host: Host, key: string): Promise<RegistryValues | undefined> {
  const run = await runWindowsTool(host, 'reg', ['query', key]);
  if (run?.outcome === 'exited' && run.exitCode === 1) return {};
  const answer = successfulOutput(run);
  if (!answer) return undefined;
  const rows = (await decodeToolOutput(host, answer)).matchAll(/^ {4}(.+?) {4}(REG_[A-Z_]+)(?: {4}(.*))?$/gm);
  return Object.fromEntries(
    [...rows].map(([, name = '', type, value = '']) => [name, type === 'REG_DWORD' ? Number(value) : value]),
  );
}

export async function readAnsiCodePage(host: Host): Promise<string | undefined> {
  const number = host.platform === 'win32' ? (await readRegistry(host, CODE_PAGES_KEY))?.ACP : undefined;
  return /^\d+$/.test(String(number)) ? `CP${number}` : undefined;
}
