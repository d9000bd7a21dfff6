import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { configure, diagnose, homeWithStudio, httpEntry } from '../../support/clients.ts';
import { makeHome } from '../../support/home.ts';
import { KEYS, runInTerminal } from '../../support/pty.ts';
import { installStudioWithSkill, readSkill, SKILL, writeSkill } from '../../support/skill.ts';

const EDITED = { ...SKILL, 'SKILL.md': 'My own way\n' };
const notes = (run) => run.json.findings.filter(({ id }) => id.startsWith('client.skill'));
const setup = (home, ...args) => home.run(['setup', ...args, '--skills', '--json']);
const isOutsideJournal = ([name]) => !/narraleaf-doctor|^\.local/.test(name);
const userFiles = (home) => Object.entries(home.snapshot()).filter(isOutsideJournal);

function homeWithSkill() {
  const home = makeHome();
  installStudioWithSkill(home);
  return home;
}

describe('doctor', () => {
  test('has one note for all clients that lack the skill, and names the button until there is one to copy', async () => {
    const { home, studio } = await homeWithStudio();
    for (const client of ['cursor', 'gemini']) configure(home, client, httpEntry(client, studio));
    home.folder('.config/opencode');
    const run = await diagnose(home);
    expect(run.exit).toBe(0);
    expect(notes(run)).toMatchObject([
      {
        id: 'client.skill-missing',
        status: 'note',
        clients: ['cursor', 'gemini'],
        remedy: expect.stringContaining('Agent application → Install skill'),
      },
    ]);
    writeSkill(home, '.claude/skills');
    expect(notes(await diagnose(home))).toMatchObject([
      { clients: ['gemini'], remedy: expect.stringMatching(/setup gemini --skills$/) },
    ]);
  });

  test.each([
    ['the same', SKILL, false],
    ['the same with a file of the author’s', { ...SKILL, 'notes.md': 'Mine' }, false],
    ['edited', EDITED, true],
    ['without its references', { 'SKILL.md': SKILL['SKILL.md'] }, true],
  ])('compares a copy with Studio’s: %s', async (_, files, differs) => {
    const { home, studio } = await homeWithStudio();
    installStudioWithSkill(home);
    for (const client of ['cursor', 'gemini']) configure(home, client, httpEntry(client, studio));
    writeSkill(home, '.agents/skills', files);
    const stale = { id: 'client.skill-stale', status: 'note', clients: ['cursor', 'gemini'] };
    expect(notes(await diagnose(home))).toMatchObject(differs ? [stale] : []);
  });

  test('does not call a copy stale for differing from another client’s', async () => {
    const { home, studio } = await homeWithStudio();
    configure(home, 'gemini', httpEntry('gemini', studio));
    writeSkill(home, '.claude/skills');
    writeSkill(home, '.agents/skills', EDITED);
    expect(notes(await diagnose(home))).toEqual([]);
  });
});

describe('setup --skills', () => {
  test('copies once for clients that share a folder, changes nothing the second time, and is undone', async () => {
    const home = homeWithSkill();
    const before = userFiles(home);
    const planned = await home.run(['setup', 'gemini', 'cursor', '--skills', '--dry-run']);
    expect(planned.stdout).toMatch(/narraleaf-make-game\n {2}Copy Studio's game-making skill here \(3 files\)\n/);
    expect(userFiles(home)).toEqual(before);

    const run = await setup(home, 'gemini', 'cursor');
    expect(run).toMatchObject({ exit: 0, json: { outcome: 'changed', changes: { length: 3 } } });
    expect(readSkill(home, '.agents/skills')).toEqual(SKILL);
    expect(await setup(home, 'gemini')).toMatchObject({ exit: 0, json: { outcome: 'unchanged' } });
    expect((await home.run(['undo', '--yes'])).exit).toBe(0);
    expect(userFiles(home).filter(([name]) => name.includes('.agents'))).toEqual([]);
  });

  test('takes the copy that Studio installed for another client, into a project too', async () => {
    const home = makeHome();
    writeSkill(home, '.claude/skills');
    const cwd = home.folder('novel');
    expect((await home.run(['setup', 'gemini', '--skills', '--scope', 'project'], { cwd })).exit).toBe(0);
    expect(readSkill(home, 'novel/.agents/skills')).toEqual(SKILL);
    expect(fs.existsSync(home.at('.agents'))).toBe(false);
  });

  test('takes it from the Studio that --studio names', async () => {
    const home = makeHome();
    const executable = installStudioWithSkill(home, { executable: home.at('elsewhere/app/narraleaf-studio') });
    expect((await setup(home, 'gemini', '--studio', executable)).exit).toBe(0);
    expect(readSkill(home, '.agents/skills')).toEqual(SKILL);
  });

  test.runIf(process.platform === 'linux')('takes it from an AppImage while that runs', async () => {
    const { home } = await homeWithStudio();
    const program = home.at(home.folder(`${home.env.TMPDIR}/.mount_NarraLx1`), 'narraleaf-studio');
    writeSkill(home, `${home.env.TMPDIR}/.mount_NarraLx1/resources/resources/agent/skills`);
    fs.copyFileSync('/bin/bash', program);
    const running = spawn(program, [], { env: home.env });
    onTestFinished(() => void running.kill());
    await once(running, 'spawn');
    expect((await setup(home, 'gemini')).exit).toBe(0);
    expect(readSkill(home, '.agents/skills')).toEqual(SKILL);
  });

  test.each([
    ['gemini', /Agent application → Install skill/],
    ['claude-desktop', /Save zip…\n.*narraleaf-make-game\.zip/],
  ])('names what to press in Studio when it cannot copy for %s', async (client, step) => {
    const home = makeHome();
    const before = home.snapshot();
    expect(await setup(home, client)).toMatchObject({
      exit: 1,
      json: { outcome: 'needs-author', next: { who: 'author', step: expect.stringMatching(step) } },
    });
    expect(home.snapshot()).toEqual(before);
  });

  test('replaces a differing copy only on a yes in a terminal, and undo brings it back', async () => {
    const home = homeWithSkill();
    const skill = writeSkill(home, '.agents/skills', { ...EDITED, 'notes.md': 'Mine' });
    expect(await setup(home, 'gemini', '--yes')).toMatchObject({ exit: 1, json: { outcome: 'needs-author' } });
    for (const [keys, after] of [
      [[KEYS.enter], EDITED],
      [[KEYS.up, KEYS.enter], SKILL],
    ]) {
      const terminal = runInTerminal(home, ['setup', 'gemini', 'cursor', '--skills']);
      await terminal.waitFor(/Replace it\?[^]*No\b/);
      terminal.send(...keys);
      expect(await terminal.exit).toBe(0);
      expect(readSkill(home, '.agents/skills')).toEqual(after);
    }
    expect(home.read(`${skill}/notes.md`)).toBe('Mine');
    await home.run(['undo', '--yes']);
    expect(readSkill(home, '.agents/skills')).toEqual(EDITED);
  });

  describe.skipIf(process.platform === 'win32')('with links', () => {
    test.each([
      ['narraleaf-make-game', 'elsewhere'],
      ['narraleaf-make-game', 'nowhere'],
      ['narraleaf-make-game/references', 'elsewhere'],
      ['narraleaf-make-game/SKILL.md', 'elsewhere/SKILL.md'],
    ])('writes nothing when %s leads to %s', async (link, target) => {
      const home = homeWithSkill();
      home.folder('elsewhere');
      home.folder(`.agents/skills/${link}/..`);
      fs.symlinkSync(home.at(target), home.at('.agents/skills', link));
      const before = home.snapshot();
      const run = await setup(home, 'gemini');
      expect(run.json.next.step).toContain(`~/.agents/skills/${link} is a link`);
      expect(home.snapshot()).toEqual(before);
    });

    test('follows a linked folder of skills, as Studio does', async () => {
      const home = homeWithSkill();
      fs.symlinkSync(home.folder('dotfiles'), home.at('.agents'));
      expect((await setup(home, 'gemini')).exit).toBe(0);
      expect(readSkill(home, 'dotfiles/skills')).toEqual(SKILL);
    });
  });
});
