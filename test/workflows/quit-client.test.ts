import { expect, test } from 'vitest';
import { hasNonDesktopHome } from '../../src/platform/processes/owner.ts';
import { quitStep, warningIfRunning } from '../../src/workflows/changing/quit-client.ts';
import { makeHost } from '../support/host.ts';
import { HANG, makeToolHost } from '../support/programs.ts';

const ASK = { yes: false, dryRun: false };
const CANNOT_SEE = expect.stringContaining('cannot be seen from here whether');
const row = (name) => `"${name}","4120","Console","1","9,000 K"\r\n`;

function contextOn(platform, replies, { answer, env } = {}) {
  const { host, tool } = makeToolHost(platform, { env });
  if (replies) tool(platform === 'win32' ? 'tasklist' : 'ps', { '': replies });
  const terminal = { interactive: answer !== undefined, confirm: async () => answer };
  return { host, terminal, language: 'en' };
}

test.for([
  ['ps is missing', 'darwin', undefined],
  ['ps fails', 'darwin', { exit: 1 }],
  ['ps never answers', 'darwin', HANG],
  ['tasklist says nothing', 'win32', ''],
  ['a claude.exe cannot be told from Claude Code', 'win32', row('claude.exe')],
  ['Codex’s sandbox lists only itself', 'darwin', '1 /bin/sh\n', { CODEX_SANDBOX_NETWORK_DISABLED: '1' }],
  ['Claude Code’s sandbox lists only itself', 'darwin', '1 /bin/sh\n', { SANDBOX_RUNTIME: '1' }],
  ['a container lists only itself', 'darwin', '1 /bin/sh\n', { REMOTE_CONTAINERS: 'true' }],
])('Claude Desktop has not quit when %s', async ([, platform, replies, env]) => {
  expect(await warningIfRunning(contextOn(platform, replies, { env }), 'claude-desktop', ASK)).toEqual(CANNOT_SEE);
});

test.for([
  ['darwin', '1 /sbin/launchd\n7 claude\n', undefined],
  ['win32', row('explorer.exe'), undefined],
  ['darwin', '7 /Applications/Claude.app/Contents/MacOS/Claude\n', expect.stringContaining('it is running')],
  ['win32', row('Claude.exe'), expect.stringContaining('it is running')],
])('a full list on %s decides: %s', async ([platform, replies, reason]) => {
  expect(await warningIfRunning(contextOn(platform, replies), 'claude-desktop', ASK)).toEqual(reason);
});

test.for([
  { answer: true, yes: false, step: undefined },
  { answer: false, yes: false, step: CANNOT_SEE },
  { answer: true, yes: true, step: CANNOT_SEE },
])('with no list, only a typed yes counts: answer $answer, --yes $yes', async ({ answer, yes, step }) => {
  const context = contextOn('darwin', undefined, { answer });
  expect((await quitStep(context, [{ client: 'claude-desktop' }], { ...ASK, yes }))?.step).toEqual(step);
});

test.for([
  ['darwin', {}, '/Users/contributor', true],
  ['darwin', {}, '/Users/quillwright', false],
  ['darwin', { account: 'root' }, '/var/root', false],
  ['win32', {}, 'C:\\Users\\contributor', false],
  ['win32', {}, 'c:\\users\\QUILLWRIGHT', false],
  ['win32', { env: { APPDATA: 'C:\\Users\\contributor\\AppData\\Roaming' } }, 'C:\\Users\\contributor', false],
  ['linux', {}, '/home/contributor', false],
])('on %s with %j, an account at %s is apart from our home: %s', ([platform, options, accountHome, isApart]) => {
  expect(hasNonDesktopHome(makeHost(platform, options).host, accountHome)).toBe(isApart);
});

test.for([
  ['C:\\Users\\contributor\\AppData\\Local\\Temp\\home', true],
  ['E:\\PortableApps\\home', false],
])('on Windows, a home at %s is apart from the desktop: %s', ([home, isApart]) => {
  expect(hasNonDesktopHome({ ...makeHost('win32').host, home }, 'C:\\Users\\contributor')).toBe(isApart);
});
