import { valueAt, type JsonObject } from '../../../../model/json.ts';
import type { Host } from '../../../../platform/host.ts';
import { pathsOf } from '../../../../platform/paths.ts';

/**
 * Looks up a folder's `trust_level` under `projects` in Codex's config. Codex compares paths as text, so `C:/novel`,
 * `C:\novel\` and `\\?\C:\novel` do not match `C:\novel` (openai/codex#19281). On Windows, Codex ignores the case of
 * ASCII letters. If several keys then match, it prefers the lower-case key, and next the first in sorted order.
 */
export function trustLevel(host: Host, projects: JsonObject, folder: string): unknown {
  const fold = (path: string): string =>
    host.platform === 'win32' ? path.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()) : path;
  const wanted = [host.files.realPath(folder), folder].map((path) => fold(pathsOf(host).resolve(host.cwd, path)));
  return wanted
    .flatMap((path) => [
      path,
      ...Object.keys(projects)
        .filter((key) => fold(key) === path)
        .sort(),
    ])
    .map((key) => valueAt(projects, [key, 'trust_level']))
    .find((level) => level !== undefined);
}
