import fs from 'node:fs';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, test } from 'vitest';
import { changeMessages } from '../../../src/messages/changes/changes.ts';
import { consentMessages } from '../../../src/messages/changes/consent.ts';
import { summaryMessages } from '../../../src/messages/changes/summary.ts';
import { promptMessages } from '../../../src/messages/cli/prompts.ts';
import { doctorMessages } from '../../../src/messages/commands/doctor.ts';
import { relayFolder } from '../../../src/platform/relay-copy.ts';
import { hostIn } from '../../support/changes.ts';
import { guidedMessages } from '../../../src/messages/commands/guided.ts';
import { reportMessages } from '../../../src/messages/support/report.ts';
import { undoMessages } from '../../../src/messages/commands/undo.ts';
import { uninstallMessages } from '../../../src/messages/commands/uninstall.ts';
import { labels } from '../../../src/messages/studio/labels.ts';
import { widthOf } from '../../../src/report/terminal/wrap.ts';
import { utc } from '../../../src/report/time.ts';
import { configure, diagnose, homeWithStudio, httpEntry, install, OLD_TOKEN, userFile } from '../../support/clients.ts';
import { makeHome } from '../../support/home.ts';
import { KEYS, runInTerminal } from '../../support/pty.ts';
import { installStudioWithSkill, readSkill, SKILL } from '../../support/skill.ts';
import { installStudio } from '../../support/studio.ts';

/** The stand-in's bridge is a shell script. */
const noBridge = process.platform === 'win32';
const en = guidedMessages.en;

/** An author at 80 columns, who uses the arrow keys and Enter. Texts are matched wherever their lines were wrapped. */
function author(home, language = 'en') {
  const terminal = runInTerminal(home, ['--lang', language], { columns: 80 });
  const say = promptMessages[language];
  const { menu, whatNext } = guidedMessages[language];
  const loosely = (text) =>
    Array.from(text.replaceAll(/\s/g, ''), (each) => each.replace(/[$()*+.?[\\\]^{|}]/, '\\$&')).join('\\s*');
  const sees = (...texts) => terminal.waitFor(new RegExp(texts.map(loosely).join('[^]*?')));
  async function chooses(question, label) {
    await sees(question, say.chooseKeys);
    // The cursor's line is drawn last after each key.
    while (!terminal.text().split('❯').at(-1).trimStart().startsWith(label)) {
      terminal.send(KEYS.down);
      await sees('❯', say.chooseKeys);
    }
    terminal.send(KEYS.enter);
    await sees('✔', question);
  }
  return {
    ...terminal,
    sees,
    hasSeen: (text) => new RegExp(loosely(text)).test(terminal.text()),
    chooses,
    agrees: (question) => chooses(question, say.yes),
    declines: (question) => chooses(question, say.no),
    opens: (item) => chooses(whatNext, menu[item]),
    async quits() {
      await chooses(whatNext, menu.quit);
      return terminal.exit;
    },
  };
}

/** Starts an entry as its app would, and calls one tool. */
async function callAs(home, name, { command, args }, tool = 'agent_status', toolArguments = {}) {
  const client = new Client({ name, version: '1.0.0' });
  await client.connect(new StdioClientTransport({ command, args, env: home.env, stderr: 'ignore' }));
  const result = await client.callTool({ name: tool, arguments: toolArguments });
  await client.close();
  return result;
}

test.skipIf(noBridge).each(['ja', 'zh'])(
  'from a Studio with everything off to a first call, and through every item of the menu: %s',
  { timeout: 180_000 },
  async (language) => {
    const { home, studio } = await homeWithStudio({ enabled: false, allowWrites: false });
    installStudioWithSkill(home);
    home.write('.claude.json', '{}');
    const [text, doctor, label] = [guidedMessages, doctorMessages, labels].map((each) => each[language]);
    const { confirm } = changeMessages[language];
    const user = author(home, language);

    await user.agrees(text.guide);
    await user.sees(doctor.pickClients, '[x] Claude Code');
    user.send(KEYS.enter);
    await user.sees(summaryMessages[language]['connect-relay']);
    await user.agrees(confirm);
    await user.sees(doctor.yourTurn, label.allowConnect, doctor.waiting);
    await studio.setAccess(true);
    await user.sees(doctor.yourTurn, label.allowWrites, doctor.waiting);
    await studio.setWrites(true);
    await user.agrees(text.skill(['Claude Code']));
    await user.agrees(consentMessages[language].preApprove('Claude Code'));
    await user.sees(text.firstSentence, text.waitingForCall);
    expect(user.text()).not.toContain(text.ready);
    const entry = home.readJson('.claude.json').mcpServers.narraleaf;
    expect((await callAs(home, 'claude-code', entry)).isError).toBeFalsy();
    await user.sees(text.heardFrom('Claude Code'), text.ready);
    expect(readSkill(home, '.claude/skills')).toEqual(SKILL);
    expect(home.readJson('.claude/settings.json')).toEqual({ permissions: { allow: ['mcp__narraleaf'] } });

    await user.opens('check');
    await user.sees(reportMessages[language].noProblems, text.ready);
    const { findings } = (await diagnose(home, ['--deep', '--lang', language])).json;
    await user.opens('test');
    await user.sees(findings.find(({ id }) => id.startsWith('relay.')).summary);

    await user.opens('paste');
    await user.sees(text.pasteHere);
    user.send(`Error: HTTP 401\r\rMissing or wrong bearer token ${OLD_TOKEN}`, KEYS.enter);
    await user.sees('client.token-stale');

    await studio.setProjects([{ name: 'garden', frozen: true }]);
    await callAs(home, 'claude-code', entry, 'story_apply', { source: '#scene Opening' });
    await user.opens('refusals');
    await user.sees('frozen', 'story_apply');
    await user.opens('check');
    await user.sees('[log.refusals]', reportMessages[language].recentRefusals);

    install(home, '.cursor');
    await user.opens('connect');
    await user.chooses(text.whichApp, 'Cursor');
    await user.agrees(confirm);
    await user.sees(text.waitingForCall, promptMessages[language].skipKey);
    user.send(KEYS.enter);
    await user.sees(text.notYetSeen(['Cursor']));
    expect(home.readJson('.cursor/mcp.json').mcpServers.narraleaf.args).toContain('--client=cursor');

    await user.opens('undo');
    await user.agrees(undoMessages[language].confirm);
    await user.sees(undoMessages[language].done);
    expect(['.cursor/mcp.json', '.claude.json'].map((file) => fs.existsSync(home.at(file)))).toEqual([false, true]);

    await user.opens('copy');
    await user.sees('```text', '```');
    await user.opens('remove');
    await user.agrees(uninstallMessages[language].confirm);
    await user.sees(uninstallMessages[language].done);
    expect(await user.quits()).toBe(0);
    expect(Object.keys(home.snapshot()).filter((name) => /^\.claude[\\/]|narraleaf-doctor/.test(name))).toEqual([]);

    expect(home.read('.claude.json')).toBe('{}');
    const shown = user.text().replace(/```text[^]*?```[^]*?`[^`]+`/, '');
    for (const token of [studio.token, OLD_TOKEN]) expect(user.text()).not.toContain(token.slice(-20));
    // Only a command or a path may run over. What follows an answered question is drawn over the menu.
    const wide = shown
      .split(/[\r\n]|(?=[✔?] )/)
      .filter((line) => widthOf(line.replaceAll(/[^\u3000-\uffff]/g, 'x').trimEnd()) > 80);
    expect(wide.filter((line) => !/[/\\]/.test(line))).toEqual([]);
  },
);

test.each(['claude-code', 'codex', 'cursor'])(
  'after an old token, %s gets the relay, and no choice is put',
  async (client) => {
    const { home, studio } = await homeWithStudio();
    installStudio(home);
    configure(home, client, httpEntry(client, { ...studio, token: OLD_TOKEN }));
    const user = author(home);
    await user.agrees(en.repair);
    await user.agrees(changeMessages.en.confirm);
    await user.sees(doctorMessages.en.checkedAgain);
    user.send(KEYS.ctrlC);
    expect(home.read(userFile(home, client))).toContain(`"--client=${client}"`);

    await studio.regenerateToken();
    expect((await diagnose(home)).failures).toEqual([]);
  },
);

test('a plan says in plain words that the token is replaced, where the relay cannot run', async () => {
  const { home, studio } = await homeWithStudio();
  configure(home, 'cursor', httpEntry('cursor', { ...studio, token: OLD_TOKEN }));
  home.write(relayFolder(hostIn(home)), '');
  const user = author(home);
  await user.agrees(en.repair);
  await user.agrees(changeMessages.en.confirm);
  await user.sees(en.waitingForCall);
  expect(user.text()).toMatch(/mcp\.json\n {2}Replace the old token with the current one\n/);
  expect(user.text()).not.toMatch(/- headers/);
  expect(home.readJson('.cursor/mcp.json').mcpServers.narraleaf).toEqual(httpEntry('cursor', studio));
});

test('with changes left off, it does not say that the agent can make the game', async () => {
  const { home, studio } = await homeWithStudio({ allowWrites: false });
  configure(home, 'cursor', httpEntry('cursor', studio));
  const user = author(home);
  for (const step of [labels.en.allowWrites, en.waitingForCall]) {
    await user.sees(step, promptMessages.en.skipKey);
    user.send(KEYS.enter);
  }
  await user.sees(en.readOnly);
  expect(await user.quits()).toBe(0);
  expect(user.text()).not.toContain(en.repair);
  expect(user.text()).not.toContain(en.ready);
});

test.skipIf(noBridge).each([
  ['en', 'changes are allowed', false, (studio) => studio.setWrites(true), 'ready'],
  ['ja', 'full access is allowed', false, (studio) => studio.setFullAccess(true), 'ready'],
  ['zh', 'changes are forbidden', true, (studio) => studio.setWrites(false), 'readOnly'],
])(
  'the last word is about now (%s): %s while it waits for the first call',
  async (language, _, allowWrites, change, last) => {
    const { home, studio } = await homeWithStudio({ allowWrites });
    configure(home, 'cursor', httpEntry('cursor', studio));
    const text = guidedMessages[language];
    const user = author(home, language);
    if (!allowWrites) {
      await user.sees(promptMessages[language].skipKey);
      user.send(KEYS.enter);
    }
    await user.sees(text.waitingForCall);
    await change(studio);
    await callAs(home, 'cursor-vscode', { command: installStudio(home), args: ['--mcp-stdio'] });
    await user.sees(text.heardFrom('Cursor'), text[last], text.whatNext);
    expect(user.hasSeen(text[last === 'ready' ? 'readOnly' : 'ready'])).toBe(false);
  },
);

test.each([
  ['project.paused', (studio) => studio.setProjects([{ name: 'garden', paused: true }])],
  ['project.untrusted', (studio) => studio.setProjects([{ name: 'garden', untrusted: true }])],
  ['studio.access-off', (studio) => studio.setAccess(false)],
])('what has come to stand in the way is the last word: %s', async (id, change) => {
  const { home, studio } = await homeWithStudio();
  configure(home, 'cursor', httpEntry('cursor', studio));
  const user = author(home);
  await user.sees(en.waitingForCall, promptMessages.en.skipKey);
  await change(studio);
  user.send(KEYS.enter);
  await user.sees(`[${id}]`, en.whatNext);
  expect([en.ready, en.readOnly, en.notYetSeen(['Cursor'])].filter(user.hasSeen)).toEqual([]);
});

test.each(['en', 'ja', 'zh'])('the menu’s undo names the menu’s item, and no command: %s', async (language) => {
  const { home, studio } = await homeWithStudio();
  await home.run(['setup', 'codex', '--scope', 'user', '--yes']);
  configure(home, 'cursor', httpEntry('cursor', { ...studio, token: OLD_TOKEN }));
  const [text, undo] = [guidedMessages[language], undoMessages[language]];
  const user = author(home, language);
  await user.agrees(text.repair);
  await user.agrees(changeMessages[language].confirm);
  await user.sees(doctorMessages[language].checkedAgain);
  user.send(KEYS.ctrlC);
  await user.exit;

  const list = ['undo', '--list', '--lang', language];
  const [record] = (await home.run([...list, '--json'])).json.records;
  expect(record.command).toBe('fix');
  expect((await home.run(list)).stdout).toMatch(new RegExp(`UTC  ${undo.guided}\n[^]*UTC  setup\n`));

  await studio.quit();
  const again = author(home, language);
  await again.declines(text.guide);
  fs.chmodSync(userFile(home, 'cursor'), 0o444);
  await again.opens('undo');
  await again.sees(undo.guidedHeading(utc(record.time)));
  await again.agrees(undo.confirm);
  await again.sees(changeMessages[language].retryInMenu(text.menu.undo));
  fs.chmodSync(userFile(home, 'cursor'), 0o600);
  await again.opens('undo');
  await again.agrees(undo.confirm);
  await again.sees(undo.done, undo.earlierInMenu(text.menu.undo), text.whatNext);
  expect(again.text()).not.toMatch(/doctor --fix|(?:narraleaf|\.js|\.exe) undo/);
});

test.skipIf(noBridge)(
  'another app’s call is not taken for the first, and a first call that is refused is explained',
  async () => {
    const { home, studio } = await homeWithStudio({ projects: [{ name: 'garden', frozen: true }] });
    const bridge = { command: installStudio(home), args: ['--mcp-stdio'] };
    configure(home, 'cursor', httpEntry('cursor', studio));
    const user = author(home);
    await user.sees(en.waitingForCall);
    await callAs(home, 'claude-code', bridge);
    await callAs(home, 'cursor-vscode', bridge, 'story_apply', { source: '#scene Opening' });
    await user.sees(en.heardFrom('Cursor'), en.butRefused('Project frozen'));
    expect(await user.quits()).toBe(0);
    expect(user.text()).not.toContain(en.ready);
  },
);

test.skipIf(noBridge).each(['en', 'ja', 'zh'])(
  'only the app that has not called is said not to have: %s',
  async (language) => {
    const { home, studio } = await homeWithStudio();
    for (const client of ['codex', 'cursor']) configure(home, client, httpEntry(client, studio));
    await callAs(home, 'cursor-vscode', { command: installStudio(home), args: ['--mcp-stdio'] });
    const text = guidedMessages[language];
    const user = author(home, language);
    await user.declines(text.repair);
    await user.declines(consentMessages[language].preApprove('Codex'));
    await user.sees(text.waitingForCall, promptMessages[language].skipKey);
    user.send(KEYS.enter);
    await user.sees(text.notYetSeen(['Codex']));
    expect(await user.quits()).toBe(0);
  },
);

test.each(['en', 'ja', 'zh'])(
  'an item that only shows a fault names the item that repairs it: %s',
  async (language) => {
    const { home, studio } = await homeWithStudio();
    configure(home, 'cursor', httpEntry('cursor', studio));
    const text = guidedMessages[language];
    const hint = text.toRepair(text.menu.check);
    const user = author(home, language);
    await user.sees(text.waitingForCall, promptMessages[language].skipKey);
    user.send(KEYS.enter);
    await user.opens('test');
    await user.opens('refusals');
    await user.opens('paste');
    await user.sees(text.pasteHere);
    expect(user.hasSeen(hint)).toBe(false);

    await studio.regenerateToken();
    user.send('Missing or wrong bearer token', KEYS.enter);
    await user.sees('[client.token-stale]', hint);
    await user.opens('test');
    await user.sees('[client.token-stale]', hint);
    await user.opens('refusals');
    await user.sees(hint);
    await user.opens('check');
    await user.sees(text.repair);
  },
);

test('with nothing to repair it offers no repair, and an error leads back to the menu', async () => {
  const user = author(makeHome());
  await user.declines(en.guide);
  await user.opens('refusals');
  await user.sees('✖');
  await user.opens('paste');
  await user.sees(en.pasteHere);
  user.send(KEYS.enter);
  await user.opens('connect');
  await user.chooses(en.whichApp, en.back);
  expect(await user.quits()).toBe(1);
  expect(user.text()).not.toContain(en.repair);
});

test('the menu also leads to the bridge for an app that is not listed', async () => {
  const { home, studio } = await homeWithStudio();
  installStudio(home);
  const user = author(home);
  await user.opens('connect');
  await user.chooses(en.whichApp, en.otherApp);
  // A throw-away home may have no clipboard, and then the command that prints the entry is named.
  await user.waitFor(/^1\. |setup other --transport stdio --print/m);
  expect(await user.quits()).toBe(1);
  expect(user.text()).not.toContain(studio.token);
});
