import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { mendConfig } from '../../src/config-file/mend.ts';
import { readConfig } from '../../src/config-file/read.ts';
import { TOML } from '../../src/model/syntax.ts';
import { linkTarget } from '../../src/platform/files.ts';
import { currentHost } from '../../src/platform/host.ts';
import { tryConnect, testBind } from '../../src/platform/ports/loopback.ts';
import { withScratch } from '../../src/platform/processes/scratch.ts';
import { saveTools } from '../../src/platform/saved-tools.ts';
import { makeHome } from '../support/home.ts';

/** Makes the next call of a built-in function throw `error`. */
function breakOnce(owner, name, error) {
  const spy = vi.spyOn(owner, name).mockImplementationOnce(() => {
    throw error;
  });
  onTestFinished(() => spy.mockRestore());
}

test.each([readConfig, mendConfig])('a bug while TOML is parsed is not blamed on the file (%#)', (read) => {
  const bytes = Buffer.from('a = "x"\n');
  expect(readConfig(bytes, TOML).value).toEqual({ a: 'x' });
  const bug = Object.assign(new TypeError('a bug'), { index: 0 });
  breakOnce(String, 'fromCodePoint', bug);
  expect(() => read(bytes, TOML)).toThrow(bug);
});

test.each([tryConnect, testBind])('an impossible port number is a bug, and no state of a port (%#)', async (check) => {
  await expect(check(65_536)).rejects.toMatchObject({ code: 'ERR_SOCKET_BAD_PORT' });
});

test('a path that is no link has no target, and a path that is no string is a bug', () => {
  const home = makeHome();
  expect([home.dir, home.at('missing'), 'a\0b'].map(linkTarget)).toEqual([undefined, undefined, undefined]);
  expect(() => linkTarget(undefined)).toThrow(TypeError);
});

test('a deleted working folder is survived, and a bug in reading it is not hidden', () => {
  breakOnce(process, 'cwd', Object.assign(new Error('gone'), { code: 'ENOENT' }));
  const host = currentHost();
  expect(host.cwd).toBe(host.home);
  breakOnce(process, 'cwd', new TypeError('a bug'));
  expect(currentHost).toThrow('a bug');
});

test('a TOML float that would overflow the parser’s stack is refused by the limit, and is no bug', () => {
  const digits = '1'.repeat(99_000);
  expect(readConfig(Buffer.from(`a = ${digits}.1e+${digits}`), TOML).damage.cause).toBe('too-large');
});

/**
 * Makes this process believe that it is the installed relay executable. Returns the relay's folder, where the relay
 * caches Studio's tool list.
 */
function runAsInstalledRelay() {
  const home = makeHome();
  const executable = home.write('relay/narraleaf', 'x');
  home.write('relay/narraleaf.json', JSON.stringify({ version: '0.1.0', size: 1 }));
  const { execPath, argv } = process;
  Object.assign(process, { execPath: executable, argv: [executable] });
  onTestFinished(() => Object.assign(process, { execPath, argv }));
  return path.dirname(executable);
}

test('a tool list that the system refuses to save leaves no temporary file', () => {
  const folder = runAsInstalledRelay();
  const saved = path.join(folder, 'narraleaf.tools.json');
  fs.mkdirSync(saved);
  saveTools(currentHost(), '{}');
  expect(fs.readdirSync(folder).sort()).toEqual(['narraleaf', 'narraleaf.json', 'narraleaf.tools.json']);

  fs.rmdirSync(saved);
  saveTools(currentHost(), '{}');
  expect(fs.readFileSync(saved, 'utf8')).toBe('{}');
});

test('a bug in saving the tool list is not hidden', () => {
  runAsInstalledRelay();
  expect(() => saveTools(currentHost(), undefined)).toThrow(TypeError);
});

test('a temporary folder is deleted although the system refuses at first', async () => {
  const dir = await withScratch(async (scratch) => {
    breakOnce(fs, 'rmdirSync', Object.assign(new Error('busy'), { code: 'EBUSY' }));
    return scratch.dir;
  });
  expect(fs.existsSync(dir)).toBe(false);
});

test('a bug in deleting a temporary folder is not hidden', async () => {
  const work = async ({ dir }) => {
    onTestFinished(() => fs.rmSync(dir, { recursive: true, force: true }));
    breakOnce(fs, 'rmdirSync', new TypeError('a bug'));
  };
  await expect(withScratch(work)).rejects.toThrow('a bug');
});
