import { posix } from 'node:path';
import { readText } from '../../platform/files.ts';
import type { Host } from '../../platform/host.ts';
import { inHome } from '../../platform/paths.ts';

export function macosPlaces(host: Host): string[] {
  return [inHome(host, 'Applications'), '/Applications'].map(
    (folder) => `${folder}/NarraLeaf Studio.app/Contents/MacOS/NarraLeaf Studio`,
  );
}

/** Reads Studio's version from Info.plist. A regex is enough, since electron-builder writes that file as XML. */
export function bundleVersion(host: Host, executable: string): string | undefined {
  const plist = readText(host.files, posix.join(executable, '../../Info.plist')) ?? '';
  return /<key>CFBundleShortVersionString<\/key>\s*<string>([^<]+)</.exec(plist)?.[1];
}
