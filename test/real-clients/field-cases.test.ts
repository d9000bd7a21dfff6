import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLAUDE_APPROVAL, REAL_CLIENTS, trusting, withConfig, withEntry } from '../clients/observed/rows.ts';
import { diagnose } from '../support/clients.ts';
import { AUTH, FORMS, HOME, holding, OLD_URL, PROXY, render, STALE, STUDIO, TOKEN, URL } from '../support/scenario.ts';
import { installStudio } from '../support/studio.ts';
import { makeBench } from './support/bench.ts';
import { expectCause, expectRepair, expectWorking, fixInTerminal } from './support/repair.ts';

const JSON_CLIENTS = REAL_CLIENTS.filter((client) => client !== 'codex');
const rightText = (client, more = {}) =>
  render(FORMS[client].user, { ...more, ...holding(client, FORMS[client].http()) });
const expectMended = (client, config) => expectRepair(client, 'client.config-unreadable', withConfig(client, config));

async function benchWith(scenario) {
  const bench = await makeBench();
  return { ...bench, place: bench.layOut(scenario) };
}

describe('files as people save them', () => {
  test.each(REAL_CLIENTS)('%s: UTF-16 is re-encoded', (client) =>
    expectMended(client, { text: `\uFEFF${rightText(client)}`, encoding: 'utf16le' }),
  );

  test('gemini: a BOM is removed', () => expectMended('gemini', `\uFEFF${rightText('gemini')}`));

  test.each(REAL_CLIENTS.filter((client) => client !== 'gemini'))(
    '%s: a BOM is no fault, and stays through a repair',
    async (client) => {
      const { user, http } = FORMS[client];
      const bench = await benchWith(withConfig(client, `\uFEFF${render(user, holding(client, http(URL, STALE)))}`));
      expect((await bench.home.run(['doctor', '--client', client, '--fix', '--yes'])).exit).toBe(0);
      expect(bench.home.read(user)[0]).toBe('\uFEFF');
      await expectWorking(bench, client, bench.place);
    },
  );

  test('codex: a file saved as CP932 is refused for its encoding', async () => {
    const bench = await benchWith(
      withConfig('codex', { text: `# \x8D\xEC\x8E\xD2\n${rightText('codex')}`, encoding: 'latin1' }),
    );
    await expectCause(bench, 'codex', 'client.config-unreadable', bench.place);
    expect((await diagnose(bench.home, ['--client', 'codex'])).finding('client.config-unreadable').details.cause).toBe(
      'encoding',
    );
  });

  test.each(REAL_CLIENTS)("%s: a neighbour's Windows path with single backslashes is mended", (client) => {
    const { user, http, bridge } = FORMS[client];
    const config = render(user, holding(client, http(), { other: bridge }));
    return expectMended(client, config.replace(STUDIO, String.raw`C:\Users\a\Other.exe`));
  });

  test.each(JSON_CLIENTS)('%s: two objects in a row are merged', (client) =>
    expectMended(client, `{"preferences":{}}\n${rightText(client)}`),
  );

  test.each(JSON_CLIENTS)('%s: full-width punctuation and spaces are mended outside strings only', async (client) => {
    const { user, key, http } = FORMS[client];
    const { home } = await expectMended(
      client,
      `{\u3000“${key}”：${JSON.stringify({ narraleaf: http() })}，\u00A0"username":"甲，乙"}`,
    );
    expect(home.read(user)).toContain('甲，乙');
  });

  test("claude-code: a file that was cut off is left alone, and Claude Code's own backup is named", async () => {
    const bench = await benchWith(withEntry('claude-code', FORMS['claude-code'].http()));
    const { home, place } = bench;
    await expectWorking(bench, 'claude-code', place);
    home.write('.claude.json', '{"mcpServers":{"narral');
    await expectCause(bench, 'claude-code', 'client.config-unreadable', place);
    const report = await diagnose(home, ['--client', 'claude-code']);
    await home.run(['doctor', '--client', 'claude-code', '--fix', '--yes']);
    expect(home.read('.claude.json')).toBe('{"mcpServers":{"narral');

    fs.copyFileSync(
      report.finding('client.config-unreadable').details.backup.replace('~', home.dir),
      home.at('.claude.json'),
    );
    await expectWorking(bench, 'claude-code', place);
  });

  test('opencode: a linked file with a comment and trailing commas connects after setup', async () => {
    const text = '{/* mine */"mcp":{"other":{"type":"local","command":["x"],"environment":{}},},}';
    const bench = await benchWith({ files: { 'dotfiles/opencode.json': text } });
    const { home } = bench;
    fs.symlinkSync(home.at('dotfiles/opencode.json'), `${home.folder('.config/opencode')}/opencode.json`);
    expect((await home.run(['setup', 'opencode'])).exit).toBe(0);
    expect(home.read('dotfiles/opencode.json')).toMatch(/^\{\/\* mine \*\/.*narraleaf/s);
    await expectWorking(bench, 'opencode', bench.place);
  });
});

describe('the entry is there, but unused', () => {
  const claude = FORMS['claude-code'];

  test('claude-code: an entry in settings.json is put where it is read', () =>
    expectRepair('claude-code', 'client.entry-misplaced', {
      files: { '.claude/settings.json': holding('claude-code', claude.http()) },
    }));

  test.each(REAL_CLIENTS)("%s: an entry under another client's key is put where it is read", (client) => {
    const key = FORMS[client].key === 'mcpServers' ? 'servers' : 'mcpServers';
    return expectRepair(
      client,
      'client.entry-misplaced',
      withConfig(client, { [key]: { narraleaf: FORMS[client].http() } }),
    );
  });

  test.each(REAL_CLIENTS)('%s: an entry at the root is put where it is read', (client) =>
    expectRepair(client, 'client.entry-misplaced', withConfig(client, { narraleaf: FORMS[client].http() })),
  );

  test.each([
    ['claude-code', 'client.entry-invalid', { url: URL, headers: AUTH }],
    ['claude-code', 'client.entry-invalid', { ...claude.http(), tools: ['*'], oauth: false }],
    ['claude-code', 'client.entry-invalid', claude.http(URL, { ...AUTH, Host: 'studio.test' })],
    ['codex', 'client.token-missing', claude.http()],
    ['opencode', 'client.entry-invalid', claude.http()],
    ['gemini', 'client.entry-invalid', { serverUrl: URL, headers: AUTH }],
    ['copilot', 'client.entry-invalid', FORMS.gemini.http()],
  ])('%s: an entry that it cannot use is converted (%#)', (client, cause, entry) =>
    expectRepair(client, cause, withEntry(client, entry)),
  );

  test('claude-code: our entry goes under every spelling of a folder, and the records stay apart', async () => {
    const keys = [`${HOME}/work`, `${HOME}/work/`, 'D:/vn', 'd:/vn', String.raw`D:\vn`];
    const projects = Object.fromEntries(keys.map((key) => [key, holding('claude-code', claude.http(OLD_URL))]));
    const { home } = await expectRepair(
      'claude-code',
      'client.shadowed',
      withConfig('claude-code', { ...holding('claude-code', claude.http()), projects }),
    );
    const after = Object.values(home.readJson('.claude.json').projects);
    expect(after.map(({ mcpServers }) => mcpServers?.narraleaf)).toEqual(keys.map(() => undefined));
  });

  test("claude-code: an ancestor's .mcp.json hides a right user entry, and --yes alone does not touch it", async () => {
    const files = { ...CLAUDE_APPROVAL, 'novels/.mcp.json': holding('claude-code', claude.http(OLD_URL)) };
    const bench = await benchWith(withEntry('claude-code', claude.http(), { files, cwd: 'novels/garden' }));
    await bench.home.run(['doctor', '--client', 'claude-code', '--fix', '--yes'], bench.place);
    await expectCause(bench, 'claude-code', 'client.shadowed', bench.place);
    await fixInTerminal(bench, 'claude-code');
    await expectWorking(bench, 'claude-code', bench.place);
  });

  test('gemini: an untrusted folder is named, and trust is not granted', async () => {
    const bench = await benchWith({ files: { [FORMS.gemini.user]: rightText('gemini') } });
    await bench.home.run(['doctor', '--client', 'gemini', '--fix', '--yes'], bench.place);
    await expectCause(bench, 'gemini', 'client.disabled', bench.place);
  });

  test('codex: an unset bearer_token_env_var beside a right header is dropped', () =>
    expectRepair(
      'codex',
      'client.token-missing',
      withEntry('codex', { ...FORMS.codex.http(), bearer_token_env_var: 'NL_TOKEN' }),
    ));

  test('mcp-remote: a right token works, and a stale one in env is replaced by the relay', async () => {
    const wrapped = (AUTH_HEADER) => {
      const entry = {
        command: 'mcp-remote',
        args: [URL, '--header', 'Authorization:${AUTH_HEADER}'],
        env: { AUTH_HEADER },
      };
      return withEntry('codex', entry);
    };
    const bench = await benchWith(wrapped(`Bearer ${TOKEN}`));
    // mcp-remote opens a GET stream before its handshake. The test helper normally takes that for a client stuck on the
    // legacy SSE transport, and reports a failure. `patient` makes it keep waiting.
    await expectWorking(bench, 'codex', { ...bench.place, patient: true });
    bench.layOut(wrapped(STALE.Authorization));
    await expectCause(bench, 'codex', 'client.token-stale', bench.place);
    expect((await bench.home.run(['doctor', '--client', 'codex', '--fix', '--yes'])).exit).toBe(0);
    await expectWorking(bench, 'codex', bench.place);
  });

  test('mcp-remote: with no npx on PATH it is replaced by plain HTTP', async () => {
    const entry = {
      command: 'npx',
      args: ['-y', 'mcp-remote', URL, '--header', `Authorization: ${AUTH.Authorization}`],
    };
    const bench = await benchWith({ files: trusting('claude-code', 'work', withEntry('claude-code', entry).files) });
    await expectCause(bench, 'claude-code', 'bridge.executable-missing', bench.place);
    expect((await bench.home.run(['doctor', '--client', 'claude-code', '--fix', '--yes'])).exit).toBe(0);
    await expectWorking(bench, 'claude-code', bench.place);
  });

  test("codex: a bridge in an AppImage's mount is rewritten, and connects once the mount has gone", async () => {
    const command = `${HOME}/.mount_NarraLx1/narraleaf-studio`;
    const bench = await benchWith(withEntry('codex', { command, args: ['--mcp-stdio'] }));
    const { home } = bench;
    installStudio(home, { executable: command.replace(HOME, home.dir) });
    expect((await diagnose(home, ['--client', 'codex'])).failures).toEqual(['bridge.executable-missing']);
    fs.rmSync(home.at('.mount_NarraLx1'), { recursive: true });
    await expectCause(bench, 'codex', 'bridge.executable-missing', bench.place);
    expect((await home.run(['doctor', '--client', 'codex', '--fix', '--yes'])).exit).toBe(0);
    await expectWorking(bench, 'codex', bench.place);
  });
});

describe('the entry is right, and another setting stops the app', () => {
  const requiring = (more) =>
    withEntry('codex', FORMS.codex.http(), {
      neighbours: { other: { command: `${HOME}/gone`, required: true, ...more } },
    });
  const withKeyFile = (files) =>
    withConfig(
      'opencode',
      { ...holding('opencode', FORMS.opencode.http()), provider: { x: { options: { apiKey: '{file:~/key}' } } } },
      { files },
    );

  test.each([
    ['codex', 'a required server whose program is gone', requiring(), requiring({ enabled: false })],
    ['opencode', "a provider's key in a missing file", withKeyFile(), withKeyFile({ key: 'k' })],
  ])('%s: %s', async (client, _, broken, mended) => {
    const bench = await benchWith(broken);
    await expectCause(bench, client, 'client.setting-refused', bench.place);
    await expectWorking(bench, client, bench.layOut(mended));
  });
});

describe('the repair does not last, or does not take', () => {
  const { http } = FORMS['claude-code'];

  test("claude-code: CC Switch's database is left alone by a repair", async () => {
    const files = { '.cc-switch/cc-switch.db': 'theirs' };
    const { home } = await expectRepair(
      'claude-code',
      'client.token-stale',
      withEntry('claude-code', http(URL, STALE), { files }),
    );
    expect(home.read('.cc-switch/cc-switch.db')).toBe('theirs');
  });

  test('claude-code: a note that a login is needed outlasts a new token, unless the repair removes it', async () => {
    const files = { '.claude/mcp-needs-auth-cache.json': { narraleaf: { timestamp: Date.now() } } };
    const bench = await benchWith(withEntry('claude-code', http(), { files }));
    const { home, place } = bench;
    expect((await bench.ask('claude-session', place)).output).toContain('"status":"needs-auth"');
    bench.layOut(withEntry('claude-code', http(URL, STALE), { files }));
    expect((await home.run(['doctor', '--client', 'claude-code', '--fix', '--yes'], place)).exit).toBe(0);
    expect(await bench.ask('claude-session', place)).toMatchObject({ connects: true });
  });

  test.each(['claude-code', 'codex'])(
    '%s: explain takes its own words about a login for a bad token',
    async (client) => {
      const bench = await benchWith(withEntry(client, FORMS[client].http(URL, client === 'codex' ? STALE : {})));
      const { output } = await bench.ask(client, bench.place);
      const input = output
        .split('\n')
        .filter((line) => /Registration|logged in/.test(line))
        .join('\n');
      const { json } = await bench.home.run(['explain', '--json'], { input });
      expect(json.matches[0].id).toMatch(/^client\.token-/);
    },
  );

  test.each(['claude-code', 'codex', 'opencode', 'copilot'])(
    '%s: a restart is advised until it has connected',
    async (client) => {
      const bench = await benchWith(withEntry(client, FORMS[client].http()));
      expect((await expectWorking(bench, client, bench.place)).finding('client.restart-needed')).toBeDefined();
      const after = await diagnose(bench.home, ['--client', client]);
      expect(after.finding('client.restart-needed')).toBeUndefined();
      expect(after.finding('client.ok').details.lastConnected).toBeDefined();
    },
  );
});

describe.each(REAL_CLIENTS)('%s behind a proxy that exempts localhost and 127.*', (client) => {
  test('it fails, and connects with the NO_PROXY that is shown, or after --fix', async () => {
    const files = trusting(client, 'work', withEntry(client, FORMS[client].http()).files);
    const bench = await benchWith({ files, env: { HTTP_PROXY: PROXY, NO_PROXY: 'localhost,127.*' } });
    const { home, place, studio } = bench;
    await expectCause(bench, client, 'network.proxy', place);
    expect(bench.proxy.received()).toContain(`127.0.0.1:${studio.port}`);

    const { variable, noProxy } = (await diagnose(home, ['--client', client], place)).finding('network.proxy').details;
    await expectWorking(bench, client, { ...place, env: { ...place.env, [variable]: noProxy } });
    expect((await home.run(['doctor', '--client', client, '--fix', '--yes'], place)).exit).toBe(0);
    await expectWorking(bench, client, place);
  });
});
