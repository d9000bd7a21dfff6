import { posix } from 'node:path';
import { looksLikeStudio } from '../../model/of-studio/program.ts';
import { readText } from '../../platform/files.ts';
import type { Host } from '../../platform/host.ts';
import { inHome, localDataDir, xdgConfigDir } from '../../platform/paths.ts';
import { findProgram } from '../../platform/processes/programs.ts';

const HOME_FOLDERS = ['Applications', 'AppImages', '.local/bin', 'bin', 'Desktop', 'Downloads', '.'];

export function linuxPlaces(host: Host): string[] {
  const folders = [...HOME_FOLDERS.map((name) => inHome(host, name)), ...localisedFolders(host), '/opt'];
  const images = folders.flatMap((folder) =>
    host.files
      .list(folder)
      .filter(looksLikeStudio)
      .map((name) => posix.join(folder, name)),
  );
  const onPath = findProgram(host, 'narraleaf-studio');
  return [...menuCommands(host), ...(onPath === undefined ? [] : [onPath]), ...images.sort(newestFirst)];
}

export function appImageVersion(path: string): string | undefined {
  return /studio-(\d+\.\d+\.\d+.*?)-(?:x64|x86_64|arm64|aarch64)/i.exec(posix.basename(path))?.[1];
}

function menuCommands(host: Host): string[] {
  const folder = posix.join(localDataDir(host), 'applications');
  return host.files
    .list(folder)
    .filter((name) => /narraleaf.*\.desktop$/i.test(name))
    .flatMap((name) => /^Exec=(.*)/m.exec(readText(host.files, posix.join(folder, name)) ?? '')?.[1] ?? [])
    .flatMap((line) => [...line.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word))
    .filter(looksLikeStudio);
}

/** Reads the Downloads and Desktop paths from XDG's user-dirs.dirs, as their names may be Japanese or Chinese. */
function localisedFolders(host: Host): string[] {
  const text = readText(host.files, posix.join(xdgConfigDir(host), 'user-dirs.dirs')) ?? '';
  return [...text.matchAll(/^XDG_(?:DOWNLOAD|DESKTOP)_DIR="(.+)"/gm)].map(([, folder = '']) =>
    folder.replace('$HOME', () => host.home),
  );
}

function newestFirst(a: string, b: string): number {
  return (appImageVersion(b) ?? '').localeCompare(appImageVersion(a) ?? '', 'en', { numeric: true });
}
