import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { guidedMessages } from '../../../src/messages/commands/guided.ts';
import { undoMessages } from '../../../src/messages/commands/undo.ts';
import { relayFolder } from '../../../src/platform/relay-copy.ts';
import { hostIn } from '../../support/changes.ts';
import { homeWithStudio, install } from '../../support/clients.ts';
import { novelist } from '../../support/novelist.ts';
import { installStudio } from '../../support/studio.ts';

const APP = 'Cherry Studio';
const text = guidedMessages.en;

async function withCherryStudio() {
  const { home, studio } = await homeWithStudio();
  install(home, path.join(home.appData, 'CherryStudio'));
  return { home, studio };
}

// Linux only: on other systems, the CLI would copy Cherry Studio's install link to the machine's real clipboard.
describe.runIf(process.platform === 'linux')('an app whose entry the author pastes', () => {
  test("gets Studio's bridge, and no token, when the relay cannot be put in place", async () => {
    const { home, studio } = await withCherryStudio();
    const executable = installStudio(home);
    home.write(relayFolder(hostIn(home)), 'a file in place of the folder');
    const user = novelist(home);

    await user.chooses(text.connect(APP));
    await user.isAskedTo(text.withoutHelper, text.pasteLink(APP));

    const servers = atob(new URL(home.read('narraleaf-connection.txt').trim()).searchParams.get('servers'));
    expect(JSON.parse(servers).mcpServers.narraleaf).toMatchObject({ command: executable, args: ['--mcp-stdio'] });
    expect(servers).not.toContain(studio.token);
  });

  test('is said not to be connected when there is no bridge either', async () => {
    const { home } = await withCherryStudio();
    home.write(relayFolder(hostIn(home)), 'a file in place of the folder');
    const user = novelist(home);

    await user.chooses(text.connect(APP));

    expect(await user.quits()).toBe(1);
    expect([text.cannotConnect(APP, text.menu.copy), text.withoutHelper].map(user.hasSeen)).toEqual([true, false]);
  });

  test("is disconnected in the app, as undo says, and undo gives the time on the author's clock", async () => {
    const { home } = await withCherryStudio();
    const user = novelist(home, 'en', { TZ: 'Asia/Tokyo' });
    await user.chooses(text.connect(APP));
    await user.skips(text.pasteLink(APP));

    await user.opens('undo');
    await user.agrees(undoMessages.en.confirm);
    await user.quits();

    expect([text.nothingChanged, text.disconnectByHand(APP), 'UTC'].map(user.hasSeen)).toEqual([true, true, false]);
  });
});
