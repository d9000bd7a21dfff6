const PATH_START = /^"?(?:~|\.{1,2}|[a-z]:)?[\\/]/i;
/** Everything under these belongs to programs or the system. */
const PROGRAM_PLACES =
  /^"?(?:~[\\/](?:\.|(?:AppData|Library[\\/]Application Support)[\\/])|\/(?:etc|opt|usr|Applications|Library)\/|[a-z]:[\\/]+(?:Program|Windows))|<user>[\\/]AppData\b/i;
/** Folders that tell support where a file is, and say nothing about the author. */
const PLAIN_FOLDER =
  /^(?:"?(?:~|[a-z]:|)|\..*|<[\w-]+>|[a-z]|narraleaf[ _-]studio(?:\.app)?|Applications|AppTranslocation|bin|Contents|Desktop|Documents|Downloads|home|MacOS|mnt|OneDrive|private|Program Files(?: \(x86\))?|tmp|Users|var|Volumes)$/i;

/** Any folder that the author named may be a project's, known or not. Each run of them in a path becomes `<folder>`. */
export function maskFolders(path: string): string {
  if (!PATH_START.test(path) || PROGRAM_PLACES.test(path)) return path;
  return path
    .replaceAll(/(?<![^\\/])[^\\/]+(?=[\\/])/g, (name) => (PLAIN_FOLDER.test(name) ? name : '<folder>'))
    .replaceAll(/<folder>(?:[\\/]+<folder>)+/g, '<folder>');
}
