import fs from 'node:fs';
import path from 'node:path';
import { KnownSecrets } from '../../src/model/secret.ts';
import { diskFiles } from '../../src/platform/files.ts';
import { ACCOUNT, makeHome } from './home.ts';

/** The reply that makes a fake system tool hang instead of answering. */
export const HANG = { hang: true };

/** Writes an executable named `file` into `folder` and returns its path. The executable runs `source` with Node.js. */
export function writeProgram(folder, file, source) {
  const isWindows = process.platform === 'win32';
  const program = path.join(folder, isWindows && !file.endsWith('.cmd') ? `${file}.cmd` : file);
  fs.writeFileSync(`${program}.cjs`, source);
  const launcher = isWindows
    ? `@"${process.execPath}" "%~f0.cjs" %*\r\n`
    : `#!/bin/sh\nexec "${process.execPath}" "$0.cjs" "$@"\n`;
  fs.writeFileSync(program, launcher, { mode: 0o755 });
  return program;
}

/**
 * Writes a fake system command, such as `netsh`, and returns a function that lists its runs so far. The fake prints the
 * first of `replies` whose key occurs in its arguments, or else nothing. A reply is text, bytes, `{ output, exit }` or
 * `HANG`.
 */
export function writeTool(folder, file, replies) {
  const table = Object.entries(replies).map(([key, reply]) => {
    const { output = '', ...rest } = typeof reply === 'string' || Buffer.isBuffer(reply) ? { output: reply } : reply;
    return { key, hex: Buffer.from(output).toString('hex'), ...rest };
  });
  const log = path.join(folder, `${file}.log`);
  fs.writeFileSync(log, '');
  writeProgram(
    folder,
    file,
    `const args = process.argv.slice(2).join(' ');
    require('node:fs').appendFileSync(${JSON.stringify(log)}, args + '\\n');
    const reply = ${JSON.stringify(table)}.find(({ key }) => args.includes(key)) ?? { hex: '' };
    if (reply.hang) setTimeout(() => {}, 120_000);
    process.stdout.write(Buffer.from(reply.hex, 'hex'));
    process.exitCode = reply.exit;`,
  );
  return () => fs.readFileSync(log, 'utf8').split('\n').slice(0, -1);
}

/**
 * A `Host` (the CLI's view of the machine) that claims to be `platform` but uses the real disk, so that it can start
 * the fake system commands that `tool` puts on its PATH.
 */
export function makeToolHost(platform, { env = {}, release = '10.0.26100' } = {}) {
  const home = makeHome();
  // The real system tools are hidden, so that a tool with no fake is missing on every test machine.
  const isSystemTool = (file) => /^(\/(usr\/)?s?bin|[a-z]:\\windows|\/mnt\/c)[\\/]/i.test(file);
  const host = {
    platform,
    arch: 'x64',
    release,
    home: home.dir,
    account: ACCOUNT,
    cwd: home.dir,
    env: { ...home.env, ...env },
    files: { ...diskFiles, info: (file) => (isSystemTool(file) ? undefined : diskFiles.info(file)) },
    now: () => new Date(),
    secrets: new KnownSecrets(),
  };
  const tool = (name, replies) => writeTool(home.bin, platform === 'win32' ? `${name}.cmd` : name, replies);
  return { host, home, tool };
}
