import { describe, expect, test } from 'vitest';
import { locateProfile, studioLanguage } from '../../src/studio/profile.ts';
import { makeHost } from '../support/host.ts';

test.for([
  ['win32', {}, 'C:\\Users\\quillwright\\AppData\\Roaming\\NarraLeaf Studio'],
  ['win32', { AppData: 'D:\\作者\\Roaming' }, 'D:\\作者\\Roaming\\NarraLeaf Studio'],
  ['darwin', { XDG_CONFIG_HOME: '/other' }, '/Users/quillwright/Library/Application Support/NarraLeaf Studio'],
  ['linux', {}, '/home/quillwright/.config/NarraLeaf Studio'],
  ['linux', { XDG_CONFIG_HOME: '/other' }, '/other/NarraLeaf Studio'],
])('on %s with %j the profile is %s', ([platform, env, dir]) => {
  expect(locateProfile(makeHost(platform, { env }).host)).toEqual({ dir, standardDir: dir });
});

test.for([
  ['linux', 'dev', '/home/quillwright/work/dev'],
  ['linux', '~/dev/', '/home/quillwright/dev'],
  ['linux', '~dev', '/home/quillwright/work/~dev'],
  ['win32', '~\\dev\\agent-mcp.json', 'C:\\Users\\quillwright\\dev'],
])('on %s the chosen folder %s is %s', ([platform, typed, dir]) => {
  expect(locateProfile(makeHost(platform, { cwd: 'work' }).host, typed).dir).toBe(dir);
});

describe('under WSL', () => {
  function makeWsl() {
    const machine = makeHost('linux', { env: { WSL_DISTRO_NAME: 'Ubuntu' } });
    machine.folder('/mnt/c/Users/作者/AppData/Roaming');
    return machine;
  }

  test("the profile is Windows'", () => {
    expect(locateProfile(makeWsl().host).dir).toBe('/mnt/c/Users/作者/AppData/Roaming/NarraLeaf Studio');
  });

  test('the settings of a Linux Studio come first', () => {
    const { host, write } = makeWsl();
    write('.config/NarraLeaf Studio/agent-mcp.json', {});
    expect(locateProfile(host).dir).toBe('/home/quillwright/.config/NarraLeaf Studio');
  });

  test('a folder may be given as Windows spells it', () => {
    expect(locateProfile(makeWsl().host, 'D:\\studio\\dev').dir).toBe('/mnt/d/studio/dev');
  });
});

test.for([
  [{ 'app.language': 'ja' }, 'ja'],
  [{ 'app.language': 'zh-CN' }, 'zh'],
  [{ 'app.language': 'ko' }, undefined],
  [{ 'app.language': 7 }, undefined],
  [{}, undefined],
  ['{"app.lang', undefined],
])("with the state %j, Studio's language is %s", ([state, language]) => {
  const { host, write } = makeHost('linux');
  write('.config/NarraLeaf Studio/state/global.json', state);
  expect(studioLanguage(host, locateProfile(host))).toBe(language);
});
