import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** @type {Record<string, string>} */
const APP_DATA = { win32: 'AppData/Roaming', darwin: 'Library/Application Support' };

/**
 * Creates an empty temporary home folder and an isolated environment for it. The caller must call `remove()`.
 * @param {string} purpose Part of the temporary folder's name.
 * @param {string} [account]
 */
export function makeThrowAwayHome(purpose, account = 'author') {
  const root = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), `narraleaf-${purpose}-`)));
  const dir = path.join(root, 'home', account);
  const bin = path.join(root, 'bin');
  const tmp = path.join(root, 'tmp');
  for (const folder of [dir, bin, tmp]) fs.mkdirSync(folder, { recursive: true });
  const appData = path.join(dir, APP_DATA[process.platform] ?? '.config');

  return {
    root,
    dir,
    /** The folder to put executables in. It is the only folder on the isolated PATH, apart from Windows' System32. */
    bin,
    env: cleanEnvironment(dir, bin, tmp),
    appData,
    profileDir: path.join(appData, 'NarraLeaf Studio'),
    /**
     * Writes a file in the temporary home and returns its path. Content other than text or bytes is written as JSON.
     * @type {(file: string, content: unknown) => string}
     */
    write: (file, content) => {
      const target = path.resolve(dir, file);
      const isRaw = typeof content === 'string' || content instanceof Uint8Array;
      fs.mkdirSync(path.dirname(target), { recursive: true });
      fs.writeFileSync(target, isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
      return target;
    },
    remove: () => fs.promises.rm(root, { recursive: true, force: true, maxRetries: 5 }),
  };
}

/** @type {(dir: string, bin: string, tmp: string) => NodeJS.ProcessEnv} */
function cleanEnvironment(dir, bin, tmp) {
  if (process.platform !== 'win32') return { HOME: dir, PATH: bin, TMPDIR: tmp, LANG: 'en_US.UTF-8' };
  const { SystemRoot, ComSpec, PATHEXT } = process.env;
  return {
    USERPROFILE: dir,
    APPDATA: path.join(dir, 'AppData', 'Roaming'),
    LOCALAPPDATA: path.join(dir, 'AppData', 'Local'),
    PATH: `${bin};${SystemRoot}\\System32`,
    TEMP: tmp,
    LANG: 'en_US.UTF-8',
    SystemRoot,
    ComSpec,
    PATHEXT,
  };
}
