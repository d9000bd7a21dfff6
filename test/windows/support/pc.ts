import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { bridgeEntry, configure, HTTP_CLIENTS, httpEntry } from '../../support/clients.ts';
import { runInTerminal } from '../../support/pty.ts';
import { JAPANESE } from '../../support/system/windows-output.ts';
import { onWindows, runInWine, WINE, wineCommand } from './wine.ts';

/** An account name that breaks naive path handling: in code page 932 the second byte of 能 is a backslash. */
const ACCOUNT = '能登 さくら';
export const BUILDS = ['on Node.js', 'as one executable'];
/** The path of the CLI's standalone executable in the test account, as if the user had downloaded it. */
const DOWNLOAD = 'Downloads/診断 ツール (1)/narraleaf-win-x64.exe';

const RUN_JS = fileURLToPath(new URL('../../../bin/run.js', import.meta.url));

/**
 * Creates a temporary Windows account under Wine, on a simulated Japanese PC (or Chinese, with `codePage` 936).
 * `onPath` adds folders to PATH. The returned object can be passed as `home` to the helpers in test/support:
 * - `dir`, `at` and `write` use Linux paths, and `named` returns a Windows path.
 * - `start` and `run` assert that the output never contains the account's name.
 */
export function makePc(build, { codePage = 932, onPath = [] } = {}) {
  const dir = path.join(WINE.driveC, 'users', ACCOUNT);
  const remove = () => fs.rmSync(dir, { recursive: true, force: true });
  remove();
  onTestFinished(remove);

  const at = (...parts) => path.resolve(dir, ...parts);
  const named = (file) => onWindows(at(file));
  const folder = (name) => (fs.mkdirSync(at(name), { recursive: true }), at(name));
  const write = (file, content) => {
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    folder(path.dirname(at(file)));
    fs.writeFileSync(at(file), isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
    return at(file);
  };
  const bin = folder('AppData/Roaming/npm');
  folder('AppData/Local/Temp');
  const [program, ...lead] = build === BUILDS[0] ? [WINE.nodeExe, RUN_JS].map(onWindows) : [download(at(DOWNLOAD))];
  const jobOf = ({ cwd = '', env = {}, ...job }) => ({
    ...job,
    cwd: /^[a-z]:/i.test(cwd) ? cwd : named(cwd),
    env: { ...variables(named, onPath), ...env },
  });
  const startUnchecked = (job) => runInWine({ ...jobOf(job), codePage });

  async function start(job) {
    const outcome = await startUnchecked(job);
    expect(outcome.stdout + outcome.stderr).not.toMatch(/能登|さくら|\\u80fd\\u767b|\\u3055\\u304f\\u3089|\ufffd/i);
    return outcome;
  }

  const pc = {
    dir,
    bin,
    env: { ...WINE.env, LC_ALL: WINE.locales[codePage] },
    appData: at('AppData/Roaming'),
    profileDir: at('AppData/Roaming/NarraLeaf Studio'),
    at,
    named,
    folder,
    write,
    read: (file) => fs.readFileSync(at(file), 'utf8'),
    readJson: (file) => JSON.parse(pc.read(file)),
    /** The bytes of every file in the home, except the CLI's executable and its data folder, .narraleaf-doctor. */
    files() {
      const names = fs.readdirSync(dir, { recursive: true, encoding: 'utf8' });
      const kept = names.filter((name) => name !== DOWNLOAD && !name.includes('.narraleaf-doctor'));
      const files = kept.filter((name) => fs.statSync(at(name)).isFile());
      return Object.fromEntries(files.map((name) => [name, fs.readFileSync(at(name), 'latin1')]));
    },
    start,
    /** Runs a program under Wine without asserting that its output hides the account name. Agent apps may print it. */
    startUnchecked,
    /** Returns the `program` and `args` that start this project's CLI under Wine. */
    command: (args) => ({ program, args: [...lead, ...args] }),
    async run(args, options = {}) {
      const outcome = await start({ program, args: [...lead, ...args], ...options });
      return { ...outcome, json: args.includes('--json') ? JSON.parse(outcome.stdout) : undefined };
    },
    /** Runs a command line through cmd.exe, as if typed at its prompt. */
    type: (line, options = {}) => start({ program: line, args: [], shell: true, ...options }),
    typeInPowerShell: (line, { policy, ...options } = {}) => start({ ...inPowerShell(line, policy), ...options }),
    /** Runs the CLI interactively in a Wine console, driven through a pseudo-terminal (test/support/pty.ts). */
    open(args, options = {}) {
      const { command } = wineCommand(jobOf({ program, args: [...lead, ...args], stdio: 'inherit', ...options }));
      // The console is given a title first, because Node.js aborts in a console that has none.
      const titled = ['wine', 'cmd', '/c', 'title', 'narraleaf', '&', ...command];
      return runInTerminal(pc, [], { program: titled, env: { USER: ACCOUNT } });
    },
    /**
     * Creates a fake Windows command, such as netsh, that prints fixed output. The output is looked up in `answers` by
     * the command's fourth argument, or by '' if it has none.
     */
    tool(name, answers) {
      write(path.join(bin, `${name}.cmd`), `@type "%~dp0${name}-%~4.txt"\r\n`);
      for (const [word, bytes] of Object.entries(answers)) write(path.join(bin, `${name}-${word}.txt`), bytes);
    },
  };
  pc.tool('netsh', {
    excludedportrange: JAPANESE.excluded([50_000, 50_059, '*']),
    dynamicport: JAPANESE.dynamic(49_152, 16_384),
    all: JAPANESE.portproxy(),
  });
  pc.tool('tasklist', { '': JAPANESE.tasklist(['explorer.exe', 4120]) });
  return pc;
}

/** Returns spawn options that run `line` in PowerShell 7. `Restricted` is the execution policy of a home PC. */
export function inPowerShell(line, policy = 'Restricted') {
  const args = ['-NoProfile', '-NonInteractive', '-ExecutionPolicy', policy, '-Command', line];
  // PowerShell needs a console, and windowsHide gives it a hidden one.
  return { program: onWindows(WINE.powerShell), args, windowsHide: true };
}

/** Puts an empty Studio executable in `folder`, by default the per-user install folder. Gives its Windows path. */
export function installStudio(pc, folder = 'AppData/Local/Programs/NarraLeaf Studio') {
  return onWindows(pc.write(path.join(folder, 'NarraLeaf Studio.exe'), ''));
}

/** Writes a working server entry for `studio` into the config of each HTTP client and of Claude Desktop. */
export function connectClients(pc, studio) {
  for (const client of HTTP_CLIENTS) configure(pc, client, httpEntry(client, studio));
  configure(pc, 'claude-desktop', bridgeEntry('claude-desktop', installStudio(pc)));
  trustHome(pc);
}

/** Marks the home folder as trusted in Gemini CLI, which starts no MCP server in an untrusted folder. */
export function trustHome(pc) {
  pc.write('.gemini/trustedFolders.json', { [pc.named('')]: 'TRUST_FOLDER' });
}

function download(file) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.copyFileSync(WINE.executable, file, fs.constants.COPYFILE_FICLONE);
  return onWindows(file);
}

/** The environment variables of a fresh cmd window, with no Node.js on PATH. */
function variables(named, onPath) {
  return {
    USERNAME: ACCOUNT,
    USERPROFILE: named(''),
    HOMEDRIVE: 'C:',
    HOMEPATH: named('').slice(2),
    APPDATA: named('AppData/Roaming'),
    LOCALAPPDATA: named('AppData/Local'),
    TEMP: named('AppData/Local/Temp'),
    Path: [...['AppData/Roaming/npm', ...onPath].map(named), 'C:\\windows\\system32', 'C:\\windows'].join(';'),
    PATHEXT: '.COM;.EXE;.BAT;.CMD;.VBS;.JS',
    ProgramData: 'C:\\ProgramData',
    ProgramFiles: 'C:\\Program Files',
    SystemRoot: 'C:\\windows',
    ComSpec: 'C:\\windows\\system32\\cmd.exe',
    PROMPT: '$P$G',
  };
}
