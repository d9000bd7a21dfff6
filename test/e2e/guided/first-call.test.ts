import path from 'node:path';
import { expect, test } from 'vitest';
import { changeMessages } from '../../../src/messages/changes/changes.ts';
import { consentMessages } from '../../../src/messages/changes/consent.ts';
import { guidedMessages } from '../../../src/messages/commands/guided.ts';
import { plainApps } from '../../../src/messages/plain/apps.ts';
import { labels } from '../../../src/messages/studio/labels.ts';
import { diagnose, homeWithStudio, install, userFile } from '../../support/clients.ts';
import { callAs, novelist } from '../../support/novelist.ts';
import { KEYS } from '../../support/pty.ts';
import { installStudioWithSkill, readSkill, SKILL } from '../../support/skill.ts';

const entryIn = (home, file) => home.readJson(file).mcpServers.narraleaf;

/** The apps to test. Creating `folder` makes an app look installed. `logName` is its name in Studio's log. */
const APPS = {
  'Claude Desktop': {
    folder: (home) => path.join(home.appData, 'Claude'),
    logName: 'claude-ai',
    entry: (home) => entryIn(home, userFile(home, 'claude-desktop')),
  },
  'Claude Code': { folder: () => '.claude', logName: 'claude-code', entry: (home) => entryIn(home, '.claude.json') },
  Trae: {
    folder: (home) => path.join(home.appData, 'Trae/User'),
    logName: 'Trae',
    entry: (home) => entryIn(home, path.join(home.appData, 'Trae/User/mcp.json')),
  },
  'Cherry Studio': {
    folder: (home) => path.join(home.appData, 'CherryStudio'),
    logName: 'Cherry Studio',
    // The entry is inside a cherrystudio:// install link, which the CLI saves to a file when it finds no clipboard.
    entry: (home) => {
      const servers = new URL(home.read('narraleaf-connection.txt').trim()).searchParams.get('servers');
      return JSON.parse(Buffer.from(servers, 'base64').toString()).mcpServers.narraleaf;
    },
  },
};

const CASES = Object.keys(APPS).flatMap((name) => ['ja', 'zh'].map((language) => [name, language]));

// Linux only: on other systems, the CLI would copy Cherry Studio's install link to the machine's real clipboard.
test.runIf(process.platform === 'linux').each(CASES)(
  'from everything off to a first call, in at most three questions: %s in %s',
  { timeout: 120_000 },
  async (name, language) => {
    const { home, studio } = await homeWithStudio({ enabled: false, allowWrites: false });
    installStudioWithSkill(home);
    for (const { folder } of Object.values(APPS)) install(home, folder(home));
    const [text, label, app] = [guidedMessages[language], labels[language], APPS[name]];
    const user = novelist(home, language);

    await user.chooses(text.whichApp, name);
    await user.isAskedTo(label.allowConnect);
    // A user may press Enter before switching on agent access in Studio. The CLI must keep waiting for the switch.
    user.send(KEYS.enter);
    await studio.setAccess(true);
    await user.isAskedTo(label.allowWrites);
    await studio.setWrites(true);

    if (name === 'Cherry Studio') {
      await user.chooses(text.connect(name));
      await user.isAskedTo(text.inFile('narraleaf-connection.txt', false), text.pasteLink(name));
      await callAs(home, app.logName, app.entry(home), null);
    } else await user.chooses(changeMessages[language].confirm);
    if (name === 'Claude Code') await user.agrees(consentMessages[language].preApprove(name));

    await user.isAskedTo(text.firstSentence);
    expect(user.hasSeen(text.ready)).toBe(false);
    expect(app.entry(home).args).toContain('relay');
    expect((await callAs(home, app.logName, app.entry(home))).isError).toBeFalsy();
    expect(user.questions.length).toBeLessThanOrEqual(3);

    // Press Enter at the "what next" menu. With no problems left, its default choice is to quit.
    await user.chooses(text.whatNext);
    expect(await user.exit).toBe(0);
    expect([text.heardFrom(name), text.ready].map(user.hasSeen)).toEqual([true, true]);
    expect(user.hasSeen(plainApps[language](name).unconnected[0])).toBe(true);
    expect(user.jargon()).toEqual([]);
    expect(user.text()).not.toContain(studio.token.slice(-20));
    expect((await diagnose(home)).failures).toEqual([]);
    if (name !== 'Claude Code') return;
    expect(readSkill(home, '.claude/skills')).toEqual(SKILL);
    expect(home.readJson('.claude/settings.json')).toEqual({ permissions: { allow: ['mcp__narraleaf'] } });
  },
);

test('an earlier call under a name that two apps share is no proof, but the call that was asked for is', async () => {
  const { home } = await homeWithStudio();
  for (const app of ['trae', 'trae-cn']) await home.run(['setup', app, '--yes']);
  const call = () => callAs(home, 'Trae', APPS.Trae.entry(home));
  await call();
  const text = guidedMessages.en;
  const user = novelist(home, 'en');

  await user.chooses(text.whichApp, 'Trae CN');
  await user.isAskedTo(text.firstSentence);
  expect(user.hasSeen(text.ready)).toBe(false);
  await call();
  await user.sees(text.ready);

  await user.opens('check');
  await user.skips(text.firstSentence);
  await user.sees(text.cannotTellApart('Trae CN'));
  expect(await user.quits()).toBe(0);
  expect(user.timesSeen(text.ready)).toBe(1);
});
