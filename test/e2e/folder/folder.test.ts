import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ACCOUNT, makeHome } from '../../support/home.ts';
import { startStudio, writeProfile } from '../../support/studio.ts';

const inHome = (name) => path.join('~', name);
const verdicts = ({ json }) => json.folders.map(({ folder, verdict, reason }) => [folder, verdict, reason]);

test("each path gets Studio's verdict, and no prompt is opened", async () => {
  const home = makeHome();
  const studio = await startStudio(home, { allowedImportRoots: [{ path: home.folder('art') }] });
  for (const name of ['novels/garden/assets', 'art-old']) home.folder(name);
  home.write('art/hero.png', '');
  home.write('cover.png', '');
  const paths = [
    'novels/garden/assets',
    'art/hero.png',
    '~/art-old',
    'cover.png',
    path.parse(home.dir).root,
    home.appData,
  ];
  const result = await home.run(['folder', '--json', ...paths]);
  expect(verdicts(result)).toEqual([
    [inHome('novels/garden/assets'), 'allowed', 'project'],
    [inHome('art'), 'allowed', 'listed'],
    [inHome('art-old'), 'asks', null],
    ['~', 'never', 'home'],
    [path.parse(home.dir).root, 'never', 'root'],
    [inHome(path.relative(home.dir, home.appData)), 'never', 'studio'],
  ]);
  expect([result.exit, result.json.prompt]).toEqual([0, { folders: [inHome('art-old')], later: [] }]);
  const called = (await studio.requests()).flatMap(({ message }) => message?.params?.name ?? []);
  expect(called).toEqual(['agent_status']);
});

test.each([
  ['en', 'Allow agents to read folders?', 'copy them into the project'],
  ['ja', 'エージェントにフォルダーの読み取りを許可する？', 'プロジェクトの中にコピー'],
  ['zh', '允许 Agent 读取文件夹？', '复制到项目里'],
])('in %s, with no Studio, it names the prompt and the way round a closed folder', async (language, prompt, step) => {
  const home = makeHome();
  const { stdout } = await home.run(['folder', home.folder('art'), home.dir, '--lang', language]);
  expect(stdout).toContain(prompt);
  expect(stdout).toContain(step);
  expect(stdout).not.toContain(ACCOUNT);
});

test('of six folders that cannot be merged, the prompt names five', async () => {
  const home = makeHome();
  const six = ['a', 'b', 'c', 'd', 'e', 'f'];
  const { json } = await home.run(['folder', '--json', ...six.map((name) => home.folder(name))]);
  expect(json.prompt).toEqual({ folders: six.slice(0, 5).map(inHome), later: [inHome('f')] });
});

test("full access is read from a quit Studio's settings, and does not open the home folder", async () => {
  const home = makeHome();
  writeProfile(home, { fullAccess: true });
  expect(verdicts(await home.run(['folder', '--json', home.folder('art'), '.']))).toEqual([
    [inHome('art'), 'allowed', 'full-access'],
    ['~', 'never', 'home'],
  ]);
});

test('while the only open project is not trusted, nothing outside it can be read', async () => {
  const home = makeHome();
  await startStudio(home, { fullAccess: true, projects: [{ name: 'garden', untrusted: true }] });
  expect(verdicts(await home.run(['folder', '--json', home.folder('art')]))).toEqual([
    [inHome('art'), 'never', 'untrusted'],
  ]);
});

test('a mistyped path is said to be missing, since Studio would judge the folder above it', async () => {
  const home = makeHome();
  home.folder('art');
  expect((await home.run(['folder', 'art/sprits'])).stdout).toContain(
    `Nothing is at this path, so Studio goes by the folder above it: ${inHome('art')}`,
  );
});

test('a link is judged by where it lies, as Studio does', async () => {
  const home = makeHome();
  writeProfile(home, { allowedImportRoots: [{ path: home.folder('art') }] });
  fs.symlinkSync(home.at('art'), home.at('shortcut'), 'junction');
  expect(verdicts(await home.run(['folder', '--json', 'shortcut']))).toEqual([[inHome('shortcut'), 'asks', null]]);
});

test.each([[[]], [['']]])('the paths %j are wrong usage', async (paths) => {
  expect((await makeHome().run(['folder', ...paths])).exit).toBe(2);
});
