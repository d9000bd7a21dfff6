import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { beforeAll, describe, expect, test } from 'vitest';
import { bundleMachineCheck } from '../../scripts/machine/bundle.js';
import { studioAssumptions } from '../../scripts/machine/studio.ts';
import { BUILT_IN_TOOLS } from '../../src/model/of-studio/tools.ts';
import { ACCOUNT, makeHome } from '../support/home.ts';
import { makeHost } from '../support/host.ts';
import { installStudioWithSkill } from '../support/skill.ts';
import { installStudio, startStudio } from '../support/studio.ts';

describe.skipIf(process.platform !== 'linux')('check:machine, with a shell script as the Linux clipboard', () => {
  let script;
  beforeAll(async () => void (script = await bundleMachineCheck()));

  /** Runs check:machine with a fake `xsel` clipboard, which pipes copied text through the shell command `filter`. */
  async function check(home, { filter = '/bin/cat', clipboard = '下書き\n' } = {}) {
    home.write('clipboard', clipboard);
    const xsel = `#!/bin/sh\nif [ "$2" = --input ]; then ${filter} > "$HOME/clipboard"; else /bin/cat "$HOME/clipboard"; fi`;
    fs.chmodSync(home.write(path.join(home.bin, 'xsel'), xsel), 0o755);
    const before = home.snapshot();
    const env = { ...home.env, DISPLAY: ':none' };
    const { exitCode, stdout, stderr } = await execa(process.execPath, [script], {
      env,
      extendEnv: false,
      cwd: home.dir,
      reject: false,
    });
    expect(stdout + stderr).not.toMatch(new RegExp(`${ACCOUNT}|下書き`));
    expect(home.snapshot()).toEqual(before);
    return { exitCode, lines: stdout.split('\n').slice(1) };
  }

  test('passes against the stand-in, changes no file, and puts the clipboard back', async () => {
    const home = makeHome();
    await startStudio(home, { log: false, executable: installStudioWithSkill(home) });
    expect(await check(home)).toEqual({ exitCode: 0, lines: ['9 of 9 assumptions held.'] });
  });

  test('names each assumption from which the stand-in differs', async () => {
    const home = makeHome();
    const executable = installStudio(home);
    fs.writeFileSync(executable, '#!/bin/sh\n');
    await startStudio(home, {
      log: false,
      executable,
      results: { agent_status: { content: [{ type: 'text', text: 'Fine.' }] } },
    });
    expect(await check(home, { filter: '/bin/sed s/表/?/' })).toEqual({
      exitCode: 1,
      lines: [
        '5 of 9 assumptions held.',
        '',
        'Did not hold:',
        '- We understand the answer of agent_status: it was refused or not parsed',
        "- Studio's bridge passes a call on to Studio: ended",
        expect.stringMatching(/^- Studio's skill is in .+: there is none for ~\/Applications/),
        '- Japanese and Chinese text reaches the clipboard unchanged: other text was read back',
      ],
    });
  });

  test('names a handshake that fails, and leaves alone a clipboard that it could not put back', async () => {
    const home = makeHome();
    await startStudio(home, {
      log: false,
      executable: installStudioWithSkill(home),
      faults: { 'tools/list': 'error' },
    });
    const { exitCode, lines } = await check(home, { clipboard: '' });
    expect([exitCode, ...lines.slice(2, 6)]).toEqual([
      1,
      'Did not hold:',
      expect.stringMatching(/handshake: error at the stage tools$/),
      '',
      'Not tried:',
    ]);
    expect(lines.at(-1)).toContain('the clipboard holds no text');
  });
});

test("check:machine names the tools in which a Studio differs from our list, and not a plugin's", async () => {
  const tools = [
    ...BUILT_IN_TOOLS.map(({ name }) => name).filter((name) => name !== 'lint'),
    'story_merge',
    'gallery__list',
  ];
  const writeTools = [...BUILT_IN_TOOLS.filter(({ readOnly }) => !readOnly).map(({ name }) => name), 'test'];
  const assumptions = await studioAssumptions(makeHost('linux').host, {
    endpoint: { kind: 'serving' },
    tools,
    writeTools,
  });
  expect(await assumptions.find(({ claim }) => claim.includes('built-in tools')).check()).toEqual({
    broken: 'missing: lint; new: story_merge; marked differently: test',
  });
});
