import fs from 'node:fs';
import path from 'node:path';
import { MAIN } from './launch.js';

/**
 * Installs a fake Studio executable in Studio's usual folder, and returns its path. The file is a shell script, so
 * Windows can find it but not run it. On Windows, start the fake's stdio server with `node main.js --mcp-stdio`.
 * @param {string} home
 * @param {import('./launch.js').Options & {oldBridge?: boolean, waitMs?: number}} [options] `executable` overrides
 *   the install path. The other options configure the fake's stdio server and the fake Studio that it launches.
 */
export function installExecutable(home, { version = '2.0.0', ...options } = {}) {
  const executable = options.executable ?? usualPlace(home, version);
  const quote = (/** @type {string} */ word) => `'${word.replaceAll("'", String.raw`'\''`)}'`;
  const variable = `STAND_IN_OPTIONS=${quote(JSON.stringify({ ...options, version, executable }))}`;
  fs.mkdirSync(path.dirname(executable), { recursive: true });
  fs.writeFileSync(executable, `#!/bin/sh\nexport ${variable}\nexec ${quote(process.execPath)} ${quote(MAIN)} "$@"\n`, {
    mode: 0o755,
  });
  if (path.basename(path.dirname(executable)) === 'MacOS') {
    const plist = `<plist><dict><key>CFBundleShortVersionString</key><string>${version}</string></dict></plist>\n`;
    fs.writeFileSync(path.join(executable, '..', '..', 'Info.plist'), plist);
  }
  return executable;
}

/** @type {(home: string, version: string) => string} */
function usualPlace(home, version) {
  if (process.platform === 'win32')
    return path.join(home, 'AppData/Local/Programs/NarraLeaf Studio/NarraLeaf Studio.exe');
  if (process.platform === 'darwin')
    return path.join(home, 'Applications/NarraLeaf Studio.app/Contents/MacOS/NarraLeaf Studio');
  return path.join(home, `Applications/NarraLeaf-Studio-${version}-x64.AppImage`);
}
