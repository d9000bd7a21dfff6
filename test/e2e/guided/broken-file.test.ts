import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { changeMessages } from '../../../src/messages/changes/changes.ts';
import { consentMessages } from '../../../src/messages/changes/consent.ts';
import { brokenFileMessages } from '../../../src/messages/commands/broken-file.ts';
import { guidedMessages } from '../../../src/messages/commands/guided.ts';
import { undoMessages } from '../../../src/messages/commands/undo.ts';
import { filesHolding } from '../../support/author.ts';
import { diagnose, homeWithStudio } from '../../support/clients.ts';
import { novelist } from '../../support/novelist.ts';

const SECRET = 'key-of-another-server';
const DAMAGED = {
  '.cursor/mcp.json': `{"mcpServers": {"notes": {"env": {"KEY": "${SECRET}"}} ??? ]\n`,
  '.codex/config.toml': `key = "${SECRET}"\n[[[ ???\n`,
};
const [text, ways] = [guidedMessages.en, brokenFileMessages.en];

async function startsFresh(file) {
  const { home } = await homeWithStudio();
  home.write(file, DAMAGED[file]);
  const user = novelist(home);
  await user.chooses(ways.whichWay, ways.fresh);
  await user.chooses(ways.askFresh);
  expect(home.read(file), 'Enter alone is no yes').toBe(DAMAGED[file]);
  await user.chooses(ways.whichWay, ways.fresh);
  await user.agrees(ways.askFresh);
  await user.chooses(changeMessages.en.confirm);
  if (file.includes('codex')) await user.declines(consentMessages.en.preApprove('Codex'));
  await user.skips(text.firstSentence);
  expect((await diagnose(home)).failures).toEqual([]);
  return { home, user };
}

test.each(Object.keys(DAMAGED))('a fresh %s takes a deliberate yes, and undo brings back every byte', async (file) => {
  const { home, user } = await startsFresh(file);
  await user.opens('undo');
  await user.chooses(undoMessages.en.confirm);
  await user.quits();
  expect(home.read(file)).toBe(DAMAGED[file]);
  expect(user.jargon()).toEqual([]);
  expect(user.text()).not.toContain(SECRET);
});

test.each([[[]], [['undo']]])('the file that was set aside outlasts %j and uninstall', async (first) => {
  const file = '.cursor/mcp.json';
  const { home, user } = await startsFresh(file);
  await user.quits();
  // Edit the config file that replaced the damaged one, as Cursor might. After that edit, `undo` cannot restore the
  // damaged original.
  home.write(file, { ...home.readJson(file), later: true });
  for (const command of [...first, 'uninstall']) await home.run([command, '--yes']);
  const kept = filesHolding(home, SECRET).filter((each) => each.includes('/kept/'));
  expect(kept.map((each) => home.read(each))).toEqual([DAMAGED[file]]);
  expect(fs.statSync(home.at(kept[0])).mode & 0o777).toBe(process.platform === 'win32' ? 0o666 : 0o600);
});

test("the app's own backup is the first way out, and keeps the app's other settings", async () => {
  const { home } = await homeWithStudio();
  home.write('.claude.json', `{"theme": "${SECRET}" ??? ]`);
  home.write('.claude/backups/.claude.json.backup.1700000000000', { theme: 'dark' });
  const user = novelist(home, 'ja');
  await user.chooses(brokenFileMessages.ja.whichWay);
  await user.agrees(brokenFileMessages.ja.askRestore);
  await user.chooses(changeMessages.ja.confirm);
  await user.chooses(consentMessages.ja.preApprove('Claude Code'));
  await user.isAskedTo(guidedMessages.ja.firstSentence);
  expect(home.readJson('.claude.json')).toMatchObject({ theme: 'dark', mcpServers: { narraleaf: {} } });
  expect(fs.existsSync(home.at('.claude/settings.json')), 'Enter grants no permission').toBe(false);
  expect(filesHolding(home, SECRET).some((each) => each.includes('/kept/'))).toBe(true);
  expect(user.jargon()).toEqual([]);
});

test.runIf(process.platform === 'linux')(
  'the file opens in an editor, and the path goes on once it is right',
  async () => {
    const { home } = await homeWithStudio();
    const file = home.write('.cursor/mcp.json', DAMAGED['.cursor/mcp.json']);
    fs.writeFileSync(path.join(home.bin, 'xdg-open'), '#!/bin/sh\necho \'{"corrected": true}\' > "$1"\n', {
      mode: 0o755,
    });
    const user = novelist(home, 'en', { DISPLAY: 'none' });
    await user.chooses(ways.whichWay);
    await user.isAskedTo(ways.opened);
    await user.chooses(changeMessages.en.confirm);
    await user.isAskedTo(text.firstSentence);
    expect(home.readJson(file)).toMatchObject({ corrected: true, mcpServers: { narraleaf: {} } });
  },
);
