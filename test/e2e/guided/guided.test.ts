import fs from 'node:fs';
import { expect, test } from 'vitest';
import { changeMessages } from '../../../src/messages/changes/changes.ts';
import { consentMessages } from '../../../src/messages/changes/consent.ts';
import { summaryMessages } from '../../../src/messages/changes/summary.ts';
import { promptMessages } from '../../../src/messages/cli/prompts.ts';
import { guidedMessages } from '../../../src/messages/commands/guided.ts';
import { undoMessages } from '../../../src/messages/commands/undo.ts';
import { uninstallMessages } from '../../../src/messages/commands/uninstall.ts';
import { plainApps } from '../../../src/messages/plain/apps.ts';
import { labels } from '../../../src/messages/studio/labels.ts';
import { relayFolder } from '../../../src/platform/relay-copy.ts';
import { hostIn } from '../../support/changes.ts';
import { configure, diagnose, homeWithStudio, httpEntry, install, OLD_TOKEN, userFile } from '../../support/clients.ts';
import { makeHome } from '../../support/home.ts';
import { callAs, novelist } from '../../support/novelist.ts';
import { KEYS } from '../../support/pty.ts';
import { installStudioWithSkill } from '../../support/skill.ts';

const en = guidedMessages.en;
const { confirm } = changeMessages.en;
const cursorEntry = (home) => home.readJson('.cursor/mcp.json').mcpServers.narraleaf;

async function withCursorSetUp(options?) {
  const { home, studio } = await homeWithStudio(options);
  install(home, '.cursor');
  await home.run(['setup', 'cursor']);
  return { home, studio, call: (...rest) => callAs(home, 'cursor-vscode', cursorEntry(home), ...rest) };
}

async function withOldToken(client) {
  const { home, studio } = await homeWithStudio();
  configure(home, client, httpEntry(client, { ...studio, token: OLD_TOKEN }));
  return { home, studio };
}

test.runIf(process.platform === 'linux').each(['ja', 'zh'])(
  'every item of the menu answers in plain words, on the screen: %s',
  { timeout: 180_000 },
  async (language) => {
    const { home, studio } = await homeWithStudio();
    installStudioWithSkill(home);
    home.write('.claude.json', '{}');
    const text = guidedMessages[language];
    const user = novelist(home, language);
    await user.chooses(changeMessages[language].confirm);
    await user.agrees(consentMessages[language].preApprove('Claude Code'));
    await user.isAskedTo(text.firstSentence);
    const entry = home.readJson('.claude.json').mcpServers.narraleaf;
    await callAs(home, 'claude-code', entry);

    await user.opens('check');
    await user.opens('test');
    await user.opens('paste');
    await user.sees(text.pasteHere);
    user.send(`Error: HTTP 401\r\rMissing or wrong bearer token ${OLD_TOKEN}`, KEYS.enter);
    await studio.setProjects([{ name: 'garden', frozen: true }]);
    await callAs(home, 'claude-code', entry, 'story_apply', { source: '#scene Opening' });
    await user.opens('refusals');

    install(home, '.cursor');
    await user.opens('connect');
    await user.chooses(text.whichApp, 'Cursor');
    await user.chooses(changeMessages[language].confirm);
    await user.skips(text.firstSentence);
    await user.opens('undo');
    await user.chooses(undoMessages[language].confirm);
    await user.opens('copy');
    expect(['.cursor/mcp.json', '.claude.json'].map((file) => fs.existsSync(home.at(file)))).toEqual([false, true]);
    await user.opens('remove');
    await user.agrees(uninstallMessages[language].confirm);
    expect(await user.quits()).toBe(0);

    const expected = [
      plainApps[language]('Claude Code').passed[0],
      text.errorMeans,
      text.refusal('', 1, '').slice(0, 8),
      text.notYetSeen('Cursor'),
      undoMessages[language].done,
      text.inFile('narraleaf-report.txt', false),
      uninstallMessages[language].done,
    ];
    expect(expected.filter((each) => !user.hasSeen(each))).toEqual([]);
    expect(user.timesSeen(text.ready)).toBe(2);
    expect(user.jargon()).toEqual([]);
    expect(home.read('.claude.json')).toBe('{}');
    expect((await home.run(['doctor', '--from', 'narraleaf-report.txt', '--json'])).json.findings).not.toEqual([]);
    for (const token of [studio.token, OLD_TOKEN]) expect(user.text()).not.toContain(token.slice(-20));
  },
);

test.each(['claude-code', 'cursor'])('after an old token, Enter gives %s a connection that lasts', async (client) => {
  const { home, studio } = await withOldToken(client);
  // Codex is installed but has no entry, so it must not be the default answer to the "which app" question.
  install(home, '.codex');
  const user = novelist(home);
  await user.chooses(en.whichApp);
  await user.chooses(confirm);
  await user.sees('The changes are saved.');
  expect(home.read(userFile(home, client))).toContain(`"--client=${client}"`);
  expect(user.jargon()).toEqual([]);

  await studio.regenerateToken();
  expect((await diagnose(home)).failures).toEqual([]);
});

test('the ids, paths and diff are behind "details", in the question and in the menu', async () => {
  const { home } = await withOldToken('cursor');
  const user = novelist(home);
  await user.chooses(confirm, promptMessages.en.details);
  await user.declines(confirm);
  expect(user.text()).toMatch(/\[client\.token-stale\][^]*mcp\.json[^]*\+ command/);
  await user.opens('details');
  await user.quits();
  expect(user.text()).toMatch(/narraleaf doctor \d/);
  expect(user.text()).not.toContain(OLD_TOKEN);
});

test('a declined change or permission is not asked for again, until the author goes back to it', async () => {
  const { home } = await withOldToken('claude-code');
  const before = home.read('.claude.json');
  const preApprove = consentMessages.en.preApprove('Claude Code');
  const user = novelist(home);
  await user.declines(confirm);
  await user.opens('check');
  await user.opens('reconsider');
  expect(home.read('.claude.json')).toBe(before);
  await user.chooses(confirm);
  await user.declines(preApprove);
  await user.skips(en.firstSentence);
  await user.opens('check');
  await user.skips(en.firstSentence);
  await user.quits();
  expect([confirm, preApprove].map(user.timesSeen)).toEqual([2, 1]);
});

test('where the helper cannot run, it says so, and replaces the token', async () => {
  const { home, studio } = await withOldToken('cursor');
  home.write(relayFolder(hostIn(home)), '');
  const user = novelist(home);
  await user.chooses(confirm);
  await user.isAskedTo(en.firstSentence);
  expect([en.withoutHelper, summaryMessages.en['replace-token']].map(user.hasSeen)).toEqual([true, true]);
  expect(cursorEntry(home)).toEqual(httpEntry('cursor', studio));
  expect(user.jargon()).toEqual([]);
});

// Skipped on Windows, because this test's fake Studio executable is a shell script.
test.skipIf(process.platform === 'win32')(
  'an app whose limits were left in place is not said to be able to make the game',
  async () => {
    const { home, studio } = await homeWithStudio();
    const bridge = { command: installStudioWithSkill(home), args: ['--mcp-stdio'] };
    home.write(`${home.appData}/Trae/User/mcp.json`, { mcpServers: { narraleaf: bridge } });
    const user = novelist(home);
    await user.declines(confirm);
    await user.isAskedTo(en.firstSentence);
    await callAs(home, 'Trae', bridge);
    await user.quits();
    expect([en.connectedBut('Trae'), en.ready].map(user.hasSeen)).toEqual([true, false]);
    expect(user.text()).not.toContain(studio.token);
  },
);

test.each([
  [true, (studio) => studio.setWrites(true)],
  [false, () => {}],
])(
  'with changes skipped at first, the agent is ready only if they are allowed by its call: %s',
  async (isReady, change) => {
    const { home, studio, call } = await withCursorSetUp({ allowWrites: false });
    const user = novelist(home);
    await user.skips(labels.en.allowWrites);
    await user.isAskedTo(en.firstSentence);
    await change(studio);
    await call();
    expect(await user.quits()).toBe(0);
    expect([en.ready, en.inTheWay].map(user.hasSeen)).toEqual([isReady, !isReady]);
  },
);

test.each([
  [labels.en.resumeAgent, { paused: true }],
  [labels.en.notTrusted, { untrusted: true }],
])('what has come to stand in the way is the last word: %s', async (label, state) => {
  const { home, studio } = await withCursorSetUp();
  const user = novelist(home);
  await user.isAskedTo(en.firstSentence);
  await studio.setProjects([{ name: 'garden', ...state }]);
  user.send(KEYS.escape);
  await user.quits();
  expect([en.inTheWay, label, en.ready].map(user.hasSeen)).toEqual([true, true, false]);
  expect(user.jargon()).toEqual([]);
});

test('it stays with the app past another app’s call and its own handshake, and explains a refused call', async () => {
  const { home, call } = await withCursorSetUp({ projects: [{ name: 'garden', frozen: true }] });
  const user = novelist(home);
  await user.isAskedTo(en.firstSentence);
  await callAs(home, 'claude-code', cursorEntry(home));
  await call(null);
  await user.isAskedTo(en.sayThis('Cursor'), en.firstSentence);
  await call('story_apply', { source: '#scene Opening' });
  expect(await user.quits()).toBe(0);
  expect([en.heardFrom('Cursor'), en.butRefused('Project frozen'), en.ready].map(user.hasSeen)).toEqual([
    true,
    true,
    false,
  ]);
});

test('an undo that fails names the menu’s item, and no command', async () => {
  const { home } = await withOldToken('cursor');
  const user = novelist(home);
  await user.chooses(confirm);
  await user.skips(en.firstSentence);
  expect((await home.run(['undo', '--list'])).stdout).toContain(`UTC  ${undoMessages.en.guided}\n`);
  for (const mode of [0o444, 0o600]) {
    await user.opens('undo');
    fs.chmodSync(userFile(home, 'cursor'), mode);
    await user.chooses(undoMessages.en.confirm);
  }
  await user.quits();
  expect([changeMessages.en.retryInMenu(en.menu.undo), undoMessages.en.done].map(user.hasSeen)).toEqual([true, true]);
  expect(user.jargon()).toEqual([]);
});

test('with neither Studio nor an app, every step can be skipped, and the menu still answers', async () => {
  const user = novelist(makeHome());
  await user.skips(plainApps.en('').noApp[0]);
  await user.skips('NarraLeaf Studio was not found');
  await user.opens('refusals');
  await user.opens('paste');
  await user.sees(en.pasteHere);
  user.send(KEYS.enter);
  await user.opens('connect');
  await user.chooses(en.whichApp, en.back);
  expect(await user.quits()).toBe(1);
  expect(user.hasSeen(en.noRefusals)).toBe(true);
  expect(user.jargon()).toEqual([]);
});

test.runIf(process.platform === 'linux')(
  'an app that is not listed is connected with no clipboard and no command',
  async () => {
    const { home, studio } = await homeWithStudio();
    home.write('Desktop/narraleaf-connection.txt', 'mine');
    const user = novelist(home);
    await user.skips(plainApps.en('').noApp[0]);
    await user.opens('connect');
    await user.chooses(en.whichApp, en.otherApp);
    await user.chooses(en.connect('Your agent app'));
    await user.isAskedTo(en.inFile('narraleaf-connection-2.txt', true));
    await callAs(home, 'some-app', home.readJson('Desktop/narraleaf-connection-2.txt').mcpServers.narraleaf);
    await user.sees(en.ready);
    expect(home.read('Desktop/narraleaf-connection.txt')).toBe('mine');
    expect(home.read('Desktop/narraleaf-connection-2.txt')).not.toContain(studio.token);
    expect(user.jargon()).toEqual([]);
  },
);
