import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { homeWithStudio, KEEP_HTTP } from '../../support/clients.ts';
import { writeProgram } from '../../support/programs.ts';
import { installStudio } from '../../support/studio.ts';

const fromQuery = (link, name) => Buffer.from(new URL(link).searchParams.get(name), 'base64').toString();

/** For each app, extracts the server entry from the install link that `setup` prints, decoding it as the app does. */
const ENTRY_IN = {
  'cherry-studio': (link) => JSON.parse(fromQuery(link, 'servers')).mcpServers.narraleaf,
  'qoder-ide': (link) => JSON.parse(decodeURIComponent(fromQuery(link, 'config'))),
};

test.each([
  ['cherry-studio', 'cherrystudio://mcp/install?servers=', 'ja', 'タイムアウトを 1260 秒'],
  ['qoder-ide', 'qoder://aicoding.aicoding-deeplink/mcp/add?name=narraleaf&config=', 'zh', '智能体（Agent）模式'],
])(
  'with --transport stdio, %s is given a link to the bridge, which holds no token, and the steps',
  async (app, start, language, step) => {
    const { home, studio } = await homeWithStudio();
    const command = installStudio(home);
    const run = await home.run(['setup', app, '--transport', 'stdio', '--studio', command, '--lang', language]);
    const [link, ...text] = run.stdout.split('\n');
    const narraleaf = { command, args: ['--mcp-stdio'] };

    expect([run.exit, link.slice(0, start.length)]).toEqual([0, start]);
    expect(ENTRY_IN[app](link)).toEqual(narraleaf);
    expect(JSON.parse(text.join('\n'))).toEqual({ mcpServers: { narraleaf } });
    expect(run.stderr).toContain(step);
    expect(run.stdout + run.stderr).not.toContain(studio.token);
  },
);

test.each([
  ['cherry-studio', (baseUrl) => ({ type: 'streamableHttp', baseUrl })],
  ['qoder-ide', (url) => ({ url })],
])('a link for %s that holds the token is given only with --print, and with a warning', async (app, entryFor) => {
  const { home, studio } = await homeWithStudio();
  const unasked = await home.run(['setup', app, ...KEEP_HTTP]);
  expect([unasked.exit, unasked.stdout]).toEqual([2, '']);
  expect(unasked.stderr).toContain(`setup ${app} --transport http --copy`);

  const asked = await home.run(['setup', app, '--print', ...KEEP_HTTP]);
  const headers = { Authorization: `Bearer ${studio.token}` };
  expect(ENTRY_IN[app](asked.stdout.split('\n')[0])).toEqual({ ...entryFor(studio.url), headers });
  expect(asked.stderr).toContain('It holds your access token');
});

test('any other app is given the entry that --transport asks for', async () => {
  const { home, studio } = await homeWithStudio();
  const command = installStudio(home);
  const entriesWith = async (...flags) => {
    const { json } = await home.run(['setup', 'other', '--studio', command, '--json', ...flags]);
    return json.snippets.map(({ text, holdsToken }) => [JSON.parse(text).mcpServers.narraleaf, holdsToken]);
  };
  const http = [{ type: 'http', url: studio.url, headers: { Authorization: `Bearer ${studio.token}` } }, true];
  const bridge = [{ command, args: ['--mcp-stdio'] }, false];
  expect(await entriesWith('--print', ...KEEP_HTTP)).toEqual([http]);
  expect(await entriesWith('--transport', 'stdio')).toEqual([bridge]);
});

test('the relay that an app is told to start has been put in place', async () => {
  const { home } = await homeWithStudio();
  const { json } = await home.run(['setup', 'cherry-studio', '--json']);
  const { command, args } = ENTRY_IN['cherry-studio'](json.snippets[0].link);
  // `setup` installs a copy of this CLI for the app to run. The copy's path is the word just before `relay`.
  const copy = [command, ...args][args.indexOf('relay')];
  expect([copy, fs.existsSync(copy)]).toEqual([expect.stringMatching(/narraleaf-doctor.relay/), true]);
});

test.skipIf(process.platform === 'win32').each(['cherry-studio', 'qoder-ide', 'other'])(
  'setup %s --copy puts the link, or else the entry, on the clipboard, and the token nowhere else',
  async (app) => {
    const { home, studio } = await homeWithStudio();
    const clipboard = path.join(home.root, 'clipboard');
    const copier = `fs = require('node:fs'); fs.writeFileSync(${JSON.stringify(clipboard)}, fs.readFileSync(0));`;
    writeProgram(home.bin, process.platform === 'darwin' ? 'pbcopy' : 'xclip', copier);
    const run = await home.run(['setup', app, '--copy', ...KEEP_HTTP, '--json'], { env: { DISPLAY: ':99' } });

    const copied = home.read(clipboard);
    const entry = ENTRY_IN[app]?.(copied) ?? JSON.parse(copied).mcpServers.narraleaf;
    expect([entry.baseUrl ?? entry.url, entry.headers]).toEqual([
      studio.url,
      { Authorization: `Bearer ${studio.token}` },
    ]);
    expect([run.exit, run.json.snippets]).toEqual([0, [{ client: app, transport: 'http', holdsToken: true }]]);
    expect(run.stdout + run.stderr).not.toContain(studio.token);
    expect(run.stderr).toMatch(/clipboard[^]*1\. [^]*It holds your access token/);
  },
);

test.runIf(process.platform === 'linux')('--copy with no clipboard shows neither link nor token', async () => {
  const { home, studio } = await homeWithStudio();
  const run = await home.run(['setup', 'cherry-studio', '--copy', ...KEEP_HTTP]);
  expect([run.exit, run.stdout]).toEqual([1, '']);
  expect(run.stderr).toContain('setup cherry-studio --transport http --print');
  expect(run.stderr).not.toContain(studio.token);
});

test.each([
  [['cherry-studio', 'codex'], 'Run it alone'],
  [['qoder-ide', '--remove'], '--remove cannot be used'],
  [['other', '--scope', 'project'], '--scope cannot be used'],
])('setup %j is refused, and says why', async (args, cause) => {
  const { home } = await homeWithStudio();
  const run = await home.run(['setup', ...args]);
  expect(run.exit).toBe(2);
  expect(run.stderr).toContain(cause);
});

test('chatgpt is another name for codex', async () => {
  const { home } = await homeWithStudio();
  const setup = await home.run(['setup', 'chatgpt', 'codex', '--json']);
  expect(setup.json.restart).toEqual(['codex']);
  const { json } = await home.run(['doctor', '--client', 'chatgpt', '--json']);
  expect(json.findings.find(({ id }) => id === 'client.ok').clients).toEqual(['codex']);
});

test('setup tells what is left to do inside WorkBuddy, and how that app is known', async () => {
  const { home } = await homeWithStudio();
  home.write('.workbuddy/first-run', '');
  const run = await home.run(['setup', 'workbuddy']);
  expect(run.stdout).toMatch(/Judged from its users' guides only[^]*Connectors page and trust "narraleaf"/);
});
