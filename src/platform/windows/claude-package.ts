import type { Host } from '../host.ts';
import { appDataDir, isWithin, localDataDir, pathsOf } from '../paths.ts';

// Claude Desktop for Windows is an MSIX package. When it, or a program that it starts, creates a file under AppData,
// Windows may put the file in the package's private folder instead (anthropics/claude-code#93152). From then on those
// programs see the private copy at the usual path, while all other programs see the real file, or none.

export function claudePackageDirs(host: Host): string[] {
  if (host.platform !== 'win32') return [];
  const packages = pathsOf(host).join(localDataDir(host), 'Packages');
  const names = host.files.list(packages).filter((name) => name.startsWith('Claude_'));
  return names.sort().map((name) => pathsOf(host).join(packages, name));
}

/**
 * Windows may redirect Claude Desktop's writes under AppData to a private folder of that app. Returns the path of the
 * version of `file` in that private folder, if there is one.
 */
export function claudePackageCopy(host: Host, file: string): string | undefined {
  if (host.platform !== 'win32') return undefined;
  const paths = pathsOf(host);
  const roots = { Roaming: appDataDir(host), Local: localDataDir(host) };
  return Object.entries(roots)
    .filter(([, root]) => isWithin(host, root, file))
    .flatMap(([name, root]) =>
      claudePackageDirs(host).map((dir) => paths.join(dir, 'LocalCache', name, paths.relative(root, file))),
    )
    .find((copy) => host.files.info(copy)?.kind === 'file');
}

export function isRedirected({ files }: Host, file: string, copy: string): boolean {
  const [usual, own] = [files.info(file), files.info(copy)];
  return usual !== undefined && usual.size === own?.size && usual.modified.getTime() === own.modified.getTime();
}
