import { expect, test } from 'vitest';
import { configure, diagnose, homeWithStudio, userFile } from '../support/clients.ts';
import { connectEntry } from './support.ts';

const NAMES = {
  'claude-code': 'claude-code',
  codex: 'codex-mcp-client',
  gemini: 'gemini-cli-mcp-client',
  opencode: 'opencode',
};

/**
 * Sets up Cursor to use `narraleaf relay`. Returns `commandWith(...flags)`, which gives the command in Cursor's config
 * with `flags` in place of its last argument.
 */
async function withCopy() {
  const { home, studio } = await homeWithStudio({ log: false });
  await home.run(['setup', 'cursor', '--transport', 'relay']);
  const { command, args } = home.readJson(userFile(home, 'cursor')).mcpServers.narraleaf;
  const commandWith = (...flags) => ({ command, args: [...args.slice(0, -1), ...flags] });
  return { home, studio, commandWith };
}

/** The tool calls that Studio received through the relay. The call that `setup` itself makes is left out. */
const relayedCalls = async (studio) => (await studio.calls()).filter(({ client }) => client !== 'narraleaf-doctor');

const claudeRules =
  (permissions, file = '.claude/settings.json') =>
  (home, entry) => {
    configure(home, 'claude-code', entry);
    home.write(file, { permissions });
  };
const inEntry = (client, rules) => (home, entry) => configure(home, client, { ...entry, ...rules });
const opencodeRules =
  (rules) =>
  (home, { command, args }) =>
    home.write(userFile(home, 'opencode'), {
      mcp: { narraleaf: { type: 'local', command: [command, ...args] } },
      ...rules,
    });

const DENIED = /not sent: the author's settings in this app do not allow/;
const MUST_ASK = /not sent: this app has to ask the author/;

test.each([
  ['claude-code', 'denies it', claudeRules({ deny: ['mcp__narraleaf__build'] }), DENIED],
  [
    'claude-code',
    'denies it in the project',
    claudeRules({ deny: ['mcp__narraleaf__b*'] }, 'novel/.claude/settings.local.json'),
    DENIED,
  ],
  [
    'claude-code',
    'allows the rest but asks about it',
    claudeRules({ allow: ['mcp__narraleaf'], ask: ['mcp__narraleaf__build'] }),
    MUST_ASK,
  ],
  ['claude-code', 'allows studio_write alone', claudeRules({ allow: ['mcp__narraleaf__studio_write'] }), MUST_ASK],
  [
    'claude-code',
    'denies another tool',
    claudeRules({ allow: ['mcp__narraleaf'], deny: ['mcp__narraleaf__lint'] }),
    /^build is done/,
  ],
  ['claude-code', 'asks about every tool', claudeRules({}), /^build is done/],
  ['codex', 'disables it', inEntry('codex', { disabled_tools: ['build'] }), DENIED],
  [
    'codex',
    'keeps its settings where the relay cannot see them',
    () => {},
    /rules for this app's tools could not be read/,
  ],
  ['gemini', 'excludes it', inEntry('gemini', { excludeTools: ['build'] }), DENIED],
  ['opencode', 'switches it off', opencodeRules({ tools: { narraleaf_build: false } }), DENIED],
])(
  'studio_write of build, where %s %s, by a rule written after the relay started',
  async (client, _, writeRules, told) => {
    const { home, studio, commandWith } = await withCopy();
    const entry = commandWith(`--client=${client}`);
    const { call } = await connectEntry(home, entry, { name: NAMES[client], cwd: home.folder('novel') });
    await call('agent_status');
    writeRules(home, entry);

    const { text, isError } = await call('studio_write', { name: 'build' });

    expect(text).toMatch(told);
    expect((await relayedCalls(studio)).map(({ name }) => name)).toEqual(
      isError ? ['agent_status'] : ['agent_status', 'build'],
    );
  },
);

test.each([
  ['an entry of version 0.2.0, which has no --client', []],
  ['an entry that was written for another app', ['--client=vscode']],
])('the app that started the relay has its rules kept through %s', async (_, flags) => {
  const { home, studio, commandWith } = await withCopy();
  claudeRules({ deny: ['mcp__narraleaf__build', 'mcp__narraleaf__lint'] })(home, commandWith(...flags));
  const { call, readParts } = await connectEntry(home, commandWith(...flags), { name: 'claude-code' });

  expect((await call('studio_write', { name: 'build' })).text).toMatch(DENIED);
  expect((await call('studio_read', { name: 'lint' })).text).toMatch(DENIED);
  expect((await call('studio_tools', { name: 'build' })).isError).toBe(true);
  const found = [...(await readParts('studio_tools')).text.matchAll(/^(\w+) \(/gm)].map(([, name]) => name);
  expect([found.length, found.includes('lint')]).toEqual([79, false]);
  expect(await relayedCalls(studio)).toEqual([]);
});

test("an app that gives another app's name keeps its own cap, since that other app does not read the entry", async () => {
  const { home, commandWith } = await withCopy();
  const { toolNames } = await connectEntry(home, commandWith('--client=trae'), { name: 'Visual Studio Code' });
  expect((await toolNames()).length).toBeLessThanOrEqual(30);
});

test.each([
  [{ includeTools: ['story_show', 'story_apply', 'build'] }, 'includeTools'],
  [{ excludeTools: ['studio_wait', 'studio_more'] }, 'excludeTools'],
])("with Gemini's filter %j the results come back by themselves, and doctor names the filter", async (filter, key) => {
  const { home, studio, commandWith } = await withCopy();
  const entry = commandWith('--client=gemini', '--wait-limit=1');
  configure(home, 'gemini', { ...entry, ...filter });
  await studio.setDelays({ build: 2000 });
  await studio.setScene('Opening', ['x'.repeat(100_000)]);
  const { call } = await connectEntry(home, entry, { name: NAMES.gemini });

  expect((await call('build')).text).toBe('build is done.');
  expect((await call('story_show', { scene: 'Opening' })).text).toMatch(/\nx{100000}$/);
  const { finding } = await diagnose(home, ['--client', 'gemini']);
  expect(finding('client.tools-hidden')).toMatchObject({
    status: 'warn',
    details: { key: `mcpServers.narraleaf.${key}` },
  });
  expect(finding('client.tools-hidden').details.tools.slice(0, 2)).toEqual(['studio_wait', 'studio_more']);
  expect(finding('client.call-limit').details.seconds).toBe(600);
});
