import { variable, type Host } from '../host.ts';
import { pathsOf } from '../paths.ts';
import { startDetached } from './child-process.ts';
import { findProgram } from './programs.ts';

export async function openInEditor(host: Host, file: string): Promise<boolean> {
  const [name, ...args] = editorOf(host);
  const program = name === undefined ? undefined : findProgram(host, name);
  if (program === undefined) return false;
  return startDetached(program, [...args, file], { cwd: pathsOf(host).dirname(program), env: host.env });
}

/** Returns the command for a text editor. Windows and macOS often have no default app to open `.json` files with. */
function editorOf(host: Host): string[] {
  if (host.platform === 'win32') return ['notepad'];
  if (host.platform === 'darwin') return ['open', '-t'];
  return variable(host, 'DISPLAY') || variable(host, 'WAYLAND_DISPLAY') ? ['xdg-open'] : [];
}
