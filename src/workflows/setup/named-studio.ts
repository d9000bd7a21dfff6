import { setupMessages } from '../../messages/commands/setup.ts';
import { EXIT, UserError } from '../../model/exit.ts';
import { isTemporaryPath } from '../../model/of-studio/program.ts';
import { pathsOf } from '../../platform/paths.ts';
import { typedPath } from '../../platform/terminal/typed-path.ts';
import { toLocalPath } from '../../platform/windows/wsl.ts';
import type { Context } from '../context.ts';

/** Where to look for Studio's executable under the `--studio` path, which may be the file, app bundle or folder. */
const EXECUTABLE_PATHS = ['', 'Contents/MacOS/NarraLeaf Studio', 'NarraLeaf Studio.exe', 'narraleaf-studio'];

export function namedStudio({ host, language, mask }: Context, typed: string): string {
  const text = setupMessages[language];
  const paths = pathsOf(host);
  const named = typedPath(host, toLocalPath(host, typed));
  const path = EXECUTABLE_PATHS.map((inside) => paths.join(named, inside)).find(
    (each) => host.files.info(each)?.kind === 'file',
  );
  const refusal = (message: string): UserError => new UserError('bad-studio-path', message, EXIT.failed);
  if (path === undefined) throw refusal(text.studioMissing(mask(named)));
  if (isTemporaryPath(path)) throw refusal(text.studioTemporary(mask(path)));
  if (host.platform !== 'win32' && host.files.info(path)?.executable === false)
    throw refusal(text.studioNotExecutable(mask(path)));
  return path;
}
