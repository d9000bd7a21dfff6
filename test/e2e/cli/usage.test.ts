import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ACCOUNT, CLI, makeHome } from '../../support/home.ts';

const TOKEN = 'Zq3_'.repeat(10) + 'abc';

test.each([
  ['docter', /There is no command "docter"\.\nDid you mean: .* doctor\n/],
  ['fix', /Did you mean: .* doctor --fix\n/],
  ['--verbose', /A command has to come first\.\nDid you mean: .* doctor --verbose\n/],
  ['help constructor', /There is no command "constructor"/],
  ['doctor --verbos', /no option --verbos\.\nDid you mean: --verbose\n/],
  ['doctor --client codx', /--client cannot be "codx"\.\nDid you mean: codex\n/],
  ['doctor --from', /--from needs a value/],
  ['doctor --lang', /--lang needs a value after it\.\nThe choices are: en, ja, zh/],
  ['doctor --from a --from b', /--from can be given only once/],
  ['doctor now', /did not expect "now"/],
  ['doctor --nope --lang ja', /--nope というオプションはありません/],
  ['--lang=zh docter', /没有“docter”这个命令/],
  ['setup claude', /"claude" is not one of the choices\.\nDid you mean: claude-code\n/],
  ['undo --list --yes', /--(yes|list) and --(list|yes) cannot be used together/],
  ['port --set auto --wait soon', /"soon" is not a whole number/],
  ['port --set auto --wait -1', /-1 is too small: the minimum is 0/],
  ['port --set auto --wait 999999', /999999 is too large/],
  ['doctor --yes', /--yes works only together with --fix/],
  ['folder', /This command needs PATH/],
  ...['dev', 'build', 'init', 'info', 'cache --help'].map((args) => [args, /belongs to the CLI of NarraLeaf's game/]),
])('"%s" is wrong usage, and says why', async (args, message) => {
  expect(await makeHome().run(args.split(' '))).toEqual({
    exit: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test('under --json, wrong usage is one small object', async () => {
  const home = makeHome();
  const { exit, json, stderr } = await home.run(['doctor', '--json', '--nope', '--user-data-dir', home.profileDir]);
  expect([exit, stderr]).toEqual([2, '']);
  expect(json).toEqual({ schemaVersion: 1, error: { code: 'usage', message: expect.not.stringContaining(ACCOUNT) } });
});

test.each([
  [[TOKEN]],
  [['doctor', TOKEN]],
  [['doctor', `--token=${TOKEN}`]],
  [['doctor', `-${TOKEN.slice(1)}`]],
  [['doctor', '--client', `Bearer ${TOKEN}`]],
  [['doctor', '--from', TOKEN]],
  [['doctor', '--json', '--user-data-dir', TOKEN]],
])('a token that was typed as an argument is not echoed (%#)', async (args) => {
  const { exit, stdout, stderr } = await makeHome().run(args);
  expect(exit).not.toBe(0);
  expect(stdout + stderr).not.toContain(TOKEN.slice(4, 20));
});

test.each([
  ['', 'Commands\n  doctor'],
  ['--help', 'Commands\n  doctor'],
  ['help', 'Commands\n  doctor'],
  ['help doctor', '--markdown'],
  ['doctor -h', '--markdown'],
  ['doctor --nope --help', '--markdown'],
  ['--version', 'narraleaf-doctor/'],
])('"%s" answers on stdout and writes nothing', async (args, shown) => {
  const home = makeHome();
  const result = await home.run(args.split(' ').filter(Boolean));
  expect(result).toEqual({ exit: 0, stdout: expect.stringContaining(shown), stderr: '' });
  expect(home.snapshot()).toEqual({});
});

test("the language is the flag's, then the variable's, then Studio's, then the system's", async () => {
  const home = makeHome();
  const language = async (args, env) =>
    (await home.run(['doctor', '--json', ...args], { env })).json.environment.language;
  expect(await language([], { LANG: 'zh_CN.UTF-8' })).toBe('zh');
  home.write(path.join(home.profileDir, 'state', 'global.json'), { 'app.language': 'ja' });
  expect(await language([], { LANG: 'zh_CN.UTF-8', NARRALEAF_LANG: 'fr' })).toBe('ja');
  expect(await language([], { NARRALEAF_LANG: 'zh-CN' })).toBe('zh');
  expect(await language(['--lang', 'en'], { NARRALEAF_LANG: 'zh' })).toBe('en');
});

test('a suggested command keeps to the profile that was named', async () => {
  const home = makeHome();
  const { stdout } = await home.run(['doctor', '--user-data-dir', home.at('other')]);
  expect(stdout).toContain('doctor --copy --user-data-dir other\n');
});

test('a reader that goes away early causes no complaint', async () => {
  const { env, dir } = makeHome();
  const child = spawn(CLI[0], [...CLI.slice(1), '--help'], { env, cwd: dir });
  child.stdout.destroy();
  const [stderr, [exit]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  expect([exit, stderr.join('')]).toEqual([0, '']);
});
