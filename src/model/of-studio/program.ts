/**
 * Whether a command or a process name is Studio's executable on any system. The installer, the uninstaller and
 * macOS's "NarraLeaf Studio Helper" are not.
 */
export function looksLikeStudio(command: string): boolean {
  const name = command.slice(Math.max(command.lastIndexOf('/'), command.lastIndexOf('\\')) + 1);
  return /^narraleaf[ _.-]?studio(?:\.exe|\.app|.*\.appimage)?$/i.test(name);
}

/**
 * Whether a path to Studio's executable is temporary: it is inside a mounted or unpacked AppImage, inside a copy made
 * by macOS App Translocation, or on Studio's mounted disk image.
 */
export function isTemporaryPath(command: string): boolean {
  return /\/\.mount_|\/appimage_extracted_|\/AppTranslocation\/|^\/Volumes\/NarraLeaf Studio \d/.test(command);
}
