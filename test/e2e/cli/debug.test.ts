import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../../scripts/root.js';
import { configure, homeWithStudio, httpEntry } from '../../support/clients.ts';
import { ACCOUNT, makeHome } from '../../support/home.ts';
import { writeProgram } from '../../support/programs.ts';

const DEBUG = { NARRALEAF_DEBUG: '1' };

/** Returns the source line that the first `src/` frame of the stack trace in `stderr` points to. */
function lineNamedIn(stderr) {
  const [, file, line] = /^ {4}at (src\/\S+\.ts):(\d+)$/m.exec(stderr);
  return fs.readFileSync(path.join(root, file), 'utf8').split('\n')[line - 1];
}

/** Makes `doctor` crash unexpectedly, by patching `Date.prototype.toISOString` to throw `error`. */
function crash(error, env = {}, args = []) {
  const home = makeHome();
  const fault = home.write('fault.cjs', `Date.prototype.toISOString = () => { throw ${error}; };`);
  return home.run(['doctor', ...args], { env: { NODE_OPTIONS: `--require ${JSON.stringify(fault)}`, ...env } });
}

test.each(['en', 'ja', 'zh'])('a crash shows no stack, and says in %s how to get one', async (language) => {
  const { exit, stderr } = await crash('new TypeError()', {}, ['--lang', language]);
  expect(exit).toBe(1);
  expect(stderr).toContain('NARRALEAF_DEBUG');
  expect(stderr).not.toContain('    at ');
});

test('with NARRALEAF_DEBUG=1 a crash names the line of source, and stdout stays JSON', async () => {
  const { exit, json, stderr } = await crash('new TypeError()', DEBUG, ['--json']);
  expect({ exit, code: json.error.code }).toEqual({ exit: 1, code: 'internal' });
  expect(lineNamedIn(stderr)).toContain('.toISOString()');
});

test('the stack follows causes, and holds no message, no line of one that looks like a frame, and no path', async () => {
  const quoted = JSON.stringify('"key": "planted"\n    at node:planted:1:1');
  const { stderr } = await crash(`new SyntaxError(${quoted}, { cause: new RangeError(${quoted}) })`, DEBUG, ['--json']);
  const headings = stderr.split('\n').filter((line) => !/^ {4}at (src\/|node:|node_modules\/)\S+:\d+$/.test(line));
  expect(headings).toEqual(['SyntaxError', 'Caused by RangeError', '']);
  expect(stderr).not.toMatch(new RegExp(`planted|fault\\.cjs|${ACCOUNT}`));
});

test('a wrong command line is no crash, and has no stack', async () => {
  const { exit, stderr } = await makeHome().run(['doctor', '--nonsense'], { env: DEBUG });
  expect(exit).toBe(2);
  expect(stderr).not.toContain('    at ');
});

test('a crashed check names its line of source only when asked, and the report is the same', async () => {
  const { home, studio } = await homeWithStudio();
  writeProgram(home.bin, 'codex', '');
  configure(home, 'codex', httpEntry('codex', studio));
  const env = { TMPDIR: home.at('gone'), TEMP: home.at('gone') };
  const crashed = ({ json }) => json.findings.filter(({ id }) => id === 'check.crashed');

  const plain = await home.run(['doctor', '--deep', '--json'], { env });
  const debugged = await home.run(['doctor', '--deep', '--json'], { env: { ...env, ...DEBUG } });

  expect(plain.stderr).toBe('');
  expect(crashed(plain)).toMatchObject([{ details: { check: 'deep', error: 'ENOENT' } }]);
  expect(crashed(debugged)).toEqual(crashed(plain));
  expect(lineNamedIn(debugged.stderr)).toContain('mkdtempSync(');
  expect(debugged.stderr).not.toContain(ACCOUNT);
});

test("a crash in one client's check names its line of source, and not the text that it was reading", async () => {
  const { home } = await homeWithStudio();
  configure(home, 'cursor', { url: 'http://planted.invalid/mcp' });
  const fault = home.write(
    'fault.cjs',
    `for (const name of ['includes', 'replace', 'replaceAll']) {
      const real = String.prototype[name];
      String.prototype[name] = function (...args) {
        if (String(this) === 'http://planted.invalid/mcp') throw new RangeError(this);
        return real.apply(this, args);
      };
    }`,
  );
  const env = { ...DEBUG, NODE_OPTIONS: `--require ${JSON.stringify(fault)}` };
  const { json, stdout, stderr } = await home.run(['doctor', '--json'], { env });

  expect(json.findings.find(({ id }) => id === 'check.crashed').details.error).toBe('RangeError');
  expect(lineNamedIn(stderr)).toMatch(/\.(includes|replace|replaceAll)\(/);
  expect(stdout + stderr).not.toContain('planted');
});

test('a wrong call while a log is read is a crash, and not an unreadable file', async () => {
  const home = makeHome();
  const fault = home.write(
    'fault.cjs',
    `const fs = require('node:fs');
    const real = fs.createReadStream;
    fs.createReadStream = () => real(undefined);`,
  );
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(fault)}` };
  const { json } = await home.run(['log', home.write('log.jsonl', '{}\n'), '--json'], { env });
  expect(json.error.code).toBe('internal');
});
