import { variable, type Host } from '../host.ts';
import { pathsOf } from '../paths.ts';
import { startDetached } from './child-process.ts';
import { findProgram } from './programs.ts';

/** Opens a file in the system's text editor. Gives false if there is none to start. */
export async function openInEditor(host: Host, file: string): Promise<boolean> {
  const [name, ...args] = editorOf(host);
  const program = name === undefined ? undefined : findProgram(host, name);
  if (program === undefined) return false;
  return startDetached(program, [...args, file], { cwd: pathsOf(host).dirname(program), env: host.env });
}

/** The command for a text editor. Windows and macOS often have no default app for `.json`, so one is named. */
function editorOf(host: Host): string[] {
  if (host.platform === 'win32') return ['notepad'];
  if (host.platform === 'darwin') return ['open', '-t'];
  return variable(host, 'DISPLAY') || variable(host, 'WAYLAND_DISPLAY') ? ['xdg-open'] : [];
}
