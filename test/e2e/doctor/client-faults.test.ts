import { describe, expect, test } from 'vitest';
import {
  bridgeEntry,
  configure,
  diagnose,
  homeWithStudio,
  HTTP_CLIENTS,
  httpEntry,
  OLD_TOKEN,
  studioSnippet,
  userFile,
  KEEP_HTTP,
} from '../../support/clients.ts';
import { diagnoseInProcess } from '../../support/in-process.ts';
import { installStudio } from '../../support/studio.ts';

/** Expects the finding `id` to be the only failure, and no failure to remain after `--fix`. Returns that finding. */
async function expectOneCauseAndItsRepair(home, id, options = {}) {
  const before = await diagnoseInProcess(home, options);
  expect(before.failures).toEqual([id]);
  expect(before.exit).toBe(1);
  expect(before.finding(id).fixable).toBe(true);
  // KEEP_HTTP (`--transport http`) makes `--fix` repair the HTTP entry instead of replacing it with a stdio one.
  const fixed = await diagnose(home, ['--fix', '--yes', ...KEEP_HTTP], options);
  expect(fixed.failures).toEqual([]);
  expect(fixed.json.outcome).toBe('changed');
  expect(fixed.exit).toBe(0);
  expect(fixed.finding('client.ok')).toBeDefined();
  return before.finding(id);
}

const withHeaders = (client, studio, headers) => ({
  ...httpEntry(client, studio),
  [client === 'codex' ? 'http_headers' : 'headers']: headers,
});

describe.each(HTTP_CLIENTS)('%s', (client) => {
  test('C2: the old default port is named as such, and only the port is rewritten', async () => {
    const { home, studio } = await homeWithStudio();
    const file = configure(home, client, httpEntry(client, { url: 'http://localhost:54080/mcp', token: studio.token }));
    const before = home.read(file);
    expect(await expectOneCauseAndItsRepair(home, 'client.port-mismatch')).toMatchObject({
      clients: [client],
      scope: 'user',
      details: { found: 54080, expected: studio.port, oldDefault: true },
    });
    expect(home.read(file)).toBe(before.replace('54080', String(studio.port)));
  });

  test('C4: after the token is regenerated, only the token is rewritten', async () => {
    const { home, studio } = await homeWithStudio();
    const file = configure(home, client, httpEntry(client, studio));
    const [before, old] = [home.read(file), studio.token];
    await studio.regenerateToken();
    expect((await expectOneCauseAndItsRepair(home, 'client.token-stale')).details).toEqual({ problem: 'old' });
    expect(home.read(file)).toBe(before.replace(old, studio.token));
  });

  test('C5: an Origin header is dropped and other headers stay', async () => {
    const { home, studio } = await homeWithStudio();
    const headers = { origin: 'http://localhost', 'X-Mine': 'kept', Authorization: `Bearer ${studio.token}` };
    const file = configure(home, client, withHeaders(client, studio, headers));
    await expectOneCauseAndItsRepair(home, 'client.origin-header');
    expect(home.read(file)).toContain('kept');
    expect(home.read(file)).not.toContain('origin');
  });

  test('an old port, an old token and an Origin header are three causes and take one run', async () => {
    const { home, studio } = await homeWithStudio();
    const stale = { url: 'http://127.0.0.1:54080/mcp', token: OLD_TOKEN };
    configure(home, client, withHeaders(client, stale, { Origin: 'x', Authorization: `Bearer ${OLD_TOKEN}` }));
    expect((await diagnoseInProcess(home)).failures).toEqual([
      'client.port-mismatch',
      'client.origin-header',
      'client.token-stale',
    ]);
    const fixed = await diagnose(home, ['--fix', '--yes', ...KEEP_HTTP]);
    expect(fixed.failures).toEqual([]);
    expect(fixed.json.changes).toHaveLength(1);
    expect(home.read(userFile(home, client))).toContain(studio.token);
  });
});

test.each([
  ['scheme', 'https://127.0.0.1:PORT/mcp'],
  ['host', 'http://0.0.0.0:PORT/mcp'],
  ['host', 'http://[::1]:PORT/mcp'],
  ['host', 'http://host.docker.internal:PORT/mcp'],
  ['path', 'http://127.0.0.1:PORT'],
  ['path', 'http://127.0.0.1:PORT/MCP'],
  ['path', 'http://127.0.0.1:PORT/sse'],
  ['trailing', 'http://127.0.0.1:PORT/mcp。'],
  ['trailing', 'http://127.0.0.1:PORT/mcp\u3000'],
  ['trailing', 'http://127.0.0.1:PORT/mcp,'],
  ['malformed', '127.0.0.1:PORT/mcp'],
  ['malformed', 'localhost:PORT/mcp'],
  ['malformed', 'http://127.0.0.1:<port>/mcp'],
])('C2: a wrong %s is named in %s', async (problem, url) => {
  const { home, studio } = await homeWithStudio();
  configure(home, 'cursor', httpEntry('cursor', { url: url.replace('PORT', studio.port), token: studio.token }));
  const { details } = await expectOneCauseAndItsRepair(home, 'client.address-wrong');
  expect(details).toMatchObject({ problem, expected: studio.url });
});

test.each([
  ['client.token-missing', 'no-header', undefined],
  ['client.token-missing', 'placeholder', 'Bearer <token>'],
  ['client.token-missing', 'placeholder', 'Bearer YOUR_TOKEN_HERE'],
  ['client.token-missing', 'placeholder', 'Bearer ••••••••a1b2'],
  ['client.token-missing', 'placeholder', 'Bearer '],
  ['client.token-missing', 'unexpanded', 'Bearer %NARRALEAF_TOKEN%'],
  ['client.token-missing', 'unexpanded', 'Bearer $NARRALEAF_TOKEN'],
  ['client.token-missing', 'unset', 'Bearer ${NOT_SET}'],
  ['client.token-stale', 'malformed', 'TOKEN!'],
  ['client.token-stale', 'malformed', 'Bearer Bearer TOKEN!'],
  ['client.token-stale', 'malformed', 'Bearer <TOKEN!>'],
  ['client.token-stale', 'malformed', 'Bearer　TOKEN!'],
])('C4: %s (%s) for the header %s', async (id, problem, header) => {
  const { home, studio } = await homeWithStudio();
  const headers = header === undefined ? {} : { Authorization: header.replace('TOKEN!', studio.token) };
  configure(home, 'claude-code', withHeaders('claude-code', studio, headers));
  const env = { NARRALEAF_TOKEN: studio.token };
  expect((await expectOneCauseAndItsRepair(home, id, { env })).details.problem).toBe(problem);
});

test.each(['claude-code', 'cursor', 'gemini', 'copilot'])(
  'C6: SSE in %s is one cause, with its /sse path',
  async (client) => {
    const { home, studio } = await homeWithStudio();
    const { headers } = httpEntry(client, studio);
    const file = configure(home, client, {
      type: 'sse',
      url: studio.url.replace('/mcp', '/sse'),
      headers,
      timeout: 5_000_000,
    });
    await expectOneCauseAndItsRepair(home, 'client.legacy-sse');
    expect(Object.values(home.readJson(file))[0].narraleaf).toEqual({
      ...httpEntry(client, studio),
      timeout: 5_000_000,
    });
  },
);

describe('an entry in another client’s dialect', () => {
  const DIALECTS = {
    typeless: ({ url }, headers) => ({ url, headers }),
    'Claude Code': ({ url }, headers) => ({ type: 'http', url, headers }),
    opencode: ({ url }, headers) => ({ type: 'remote', url, headers }),
    'Gemini CLI': ({ url }, headers) => ({ httpUrl: url, headers }),
    Windsurf: ({ url }, headers) => ({ serverUrl: url, headers }),
    Cline: ({ url }, headers) => ({ type: 'streamableHttp', url, headers }),
    'upper-case': ({ url }, headers) => ({ Type: 'http', URL: url, Headers: headers }),
  };

  test.each([
    ['typeless', 'claude-code'],
    ['opencode', 'claude-code'],
    ['Cline', 'claude-code'],
    ['upper-case', 'claude-code'],
    ['Gemini CLI', 'codex'],
    ['Claude Code', 'opencode'],
    ['typeless', 'opencode'],
    ['Gemini CLI', 'cursor'],
    ['Windsurf', 'gemini'],
    ['Gemini CLI', 'vscode'],
    ['Cline', 'copilot'],
  ])('a %s entry is converted for %s', async (dialect, client) => {
    const { home, studio } = await homeWithStudio();
    configure(home, client, DIALECTS[dialect](studio, { Authorization: `Bearer ${studio.token}` }));
    expect((await expectOneCauseAndItsRepair(home, 'client.entry-invalid')).clients).toEqual([client]);
  });

  test('Codex ignores `headers`, so the token is moved to where it reads it', async () => {
    const { home, studio } = await homeWithStudio();
    const file = configure(home, 'codex', httpEntry('claude-code', studio));
    const { details } = await expectOneCauseAndItsRepair(home, 'client.token-missing');
    expect(details).toEqual({ problem: 'ignored-key', key: 'headers' });
    expect(home.read(file).match(/^\w*headers/gm)).toEqual(['http_headers']);
  });

  test('a URL for Claude Desktop is replaced with the relay', async () => {
    const { home, studio } = await homeWithStudio();
    const file = configure(home, 'claude-desktop', studioSnippet('claude-code', studio));
    expect((await expectOneCauseAndItsRepair(home, 'client.entry-invalid')).details.problem).toBe('stdio-only');
    expect(home.readJson(file).mcpServers.narraleaf.args).toContain('--client=claude-desktop');
  });

  test('a bridge keeps its command when it is converted for opencode', async () => {
    const { home } = await homeWithStudio();
    const executable = installStudio(home, { executable: home.at('elsewhere/NarraLeaf Studio') });
    const file = configure(home, 'opencode', bridgeEntry('claude-desktop', executable));
    await expectOneCauseAndItsRepair(home, 'client.entry-invalid');
    expect(home.readJson(file).mcp.narraleaf).toEqual(bridgeEntry('opencode', executable));
  });

  test('`claude mcp add` without --transport leaves the address as a command', async () => {
    const { home, studio } = await homeWithStudio();
    const file = configure(home, 'claude-code', { type: 'stdio', command: studio.url, args: [], env: {} });
    expect((await expectOneCauseAndItsRepair(home, 'client.entry-invalid')).details.problem).toBe('url-as-command');
    expect(home.readJson(file).mcpServers.narraleaf).toEqual(httpEntry('claude-code', studio));
  });
});

describe('C9: the bridge', () => {
  /** Installs Studio at `place` in the test's home. Uses `/` on Windows too, as doctor's temp-path check needs it. */
  const installIn = (home, place) => installStudio(home, { executable: home.at(place).replaceAll('\\', '/') });

  test.each([
    ['missing', (home) => home.at('Downloads/NarraLeaf Studio')],
    ['not-on-path', () => 'NarraLeaf Studio'],
    ['command-line', (home) => `"${installStudio(home)}"`],
    ['command-line', (home) => `${installStudio(home)} --mcp-stdio`],
    ['missing', () => '~/Applications/NarraLeaf Studio'],
    ['temporary', (home) => installIn(home, '.mount_NarraLx1/narraleaf-studio')],
    ['temporary', (home) => installIn(home, 'T/AppTranslocation/1/NarraLeaf Studio')],
    ['backslashes', () => 'D:\tools\narraleaf.exe'],
  ])('a command that is %s is replaced with the installed Studio', async (problem, command) => {
    const { home } = await homeWithStudio();
    const executable = installStudio(home);
    const file = configure(home, 'claude-desktop', bridgeEntry('claude-desktop', command(home)));
    expect((await expectOneCauseAndItsRepair(home, 'bridge.executable-missing')).details.problem).toBe(problem);
    expect(home.readJson(file).mcpServers.narraleaf.command).toBe(executable);
  });

  test('with Studio nowhere to be found, the remedy is --studio and nothing is written', async () => {
    const { home } = await homeWithStudio({ log: false });
    configure(home, 'claude-desktop', bridgeEntry('claude-desktop', home.at('gone/NarraLeaf Studio')));
    const before = home.snapshot();
    const run = await diagnose(home, ['--fix', '--yes', ...KEEP_HTTP]);
    expect(run.finding('bridge.executable-missing')).toMatchObject({
      fixable: false,
      remedy: expect.stringContaining('--studio'),
    });
    expect([run.exit, run.json.outcome]).toEqual([1, 'needs-author']);
    expect(home.snapshot()).toEqual(before);
  });

  test('behind a launcher, it is Studio’s path that is judged', async () => {
    const { home } = await homeWithStudio();
    const wrapping = (path) => bridgeEntry('cursor', 'cmd', ['/c', path, '--mcp-stdio']);
    configure(home, 'cursor', wrapping(installStudio(home)));
    expect((await diagnoseInProcess(home)).failures).toEqual([]);
    configure(home, 'cursor', wrapping(home.at('gone/NarraLeaf Studio.exe')));
    await expectOneCauseAndItsRepair(home, 'bridge.executable-missing');
  });

  test('a shell line pasted as the command does not show its variables', async () => {
    const { home } = await homeWithStudio();
    configure(home, 'cursor', { command: 'AUTH="Bearer s3cret" KEY=s3cret npx' });
    expect((await diagnose(home)).finding('bridge.executable-missing').details.command).toBe('… npx');
  });

  test('Studio without --mcp-stdio gets the flag', async () => {
    const { home } = await homeWithStudio();
    const executable = installStudio(home);
    const file = configure(home, 'cursor', { command: executable });
    await expectOneCauseAndItsRepair(home, 'client.entry-invalid');
    expect(home.readJson(file).mcpServers.narraleaf).toEqual(bridgeEntry('cursor', executable));
  });

  test('--user-data-dir naming another profile fails, and is dropped', async () => {
    const { home } = await homeWithStudio();
    const executable = installStudio(home);
    const file = configure(
      home,
      'cursor',
      bridgeEntry('cursor', executable, ['--user-data-dir', home.at('other'), '--mcp-stdio']),
    );
    await expectOneCauseAndItsRepair(home, 'bridge.user-data-dir');
    expect(home.readJson(file).mcpServers.narraleaf.args).toEqual(['--mcp-stdio']);
  });

  test('--user-data-dir naming this profile only warns, but leaves a stopped Studio a failure', async () => {
    const { home, studio } = await homeWithStudio();
    configure(
      home,
      'cursor',
      bridgeEntry('cursor', installStudio(home), ['--mcp-stdio', `--user-data-dir=${home.profileDir}`]),
    );
    expect(await diagnoseInProcess(home)).toMatchObject({ failures: [], warnings: ['bridge.user-data-dir'] });
    await studio.quit();
    expect((await diagnoseInProcess(home)).failures).toEqual(['studio.not-running']);
    expect(await diagnose(home, ['--fix', '--yes'])).toMatchObject({
      failures: [],
      warnings: ['studio.not-running'],
      exit: 0,
    });
  });

  test.each([
    ['client.token-stale', true],
    ['bridge.executable-missing', false],
  ])('mcp-remote is seen through (%s), and gives way to the relay', async (id, hasNpx) => {
    const { home, studio } = await homeWithStudio();
    if (hasNpx)
      installStudio(home, { executable: home.at(home.bin, process.platform === 'win32' ? 'npx.cmd' : 'npx') });
    const file = configure(home, 'claude-desktop', {
      command: 'npx',
      args: ['-y', 'mcp-remote', studio.url, '--header', 'Authorization:${NARRALEAF_AUTH}'],
      env: { NARRALEAF_AUTH: `Bearer ${OLD_TOKEN}` },
    });
    await expectOneCauseAndItsRepair(home, id);
    expect(home.readJson(file).mcpServers.narraleaf).toEqual({
      command: expect.any(String),
      args: expect.arrayContaining(['--client=claude-desktop']),
    });
  });
});

describe('a token from a variable', () => {
  test('an unset variable that overrides a right header is dropped, and nothing else changes', async () => {
    const { home, studio } = await homeWithStudio();
    const file = configure(home, 'codex', { ...httpEntry('codex', studio), bearer_token_env_var: 'NARRALEAF_TOKEN' });
    const before = home.read(file);
    const { details } = await expectOneCauseAndItsRepair(home, 'client.token-missing');
    expect(details).toEqual({ problem: 'unset', variable: 'NARRALEAF_TOKEN' });
    expect(home.read(file)).toBe(before.replace('bearer_token_env_var = "NARRALEAF_TOKEN"\n', ''));
  });

  test('the token itself in place of a variable’s name is named as such', async () => {
    const { home, studio } = await homeWithStudio();
    configure(home, 'codex', { url: studio.url, bearer_token_env_var: studio.token });
    expect((await expectOneCauseAndItsRepair(home, 'client.token-missing')).details).toEqual({
      problem: 'token-as-name',
    });
  });

  test('a stale one is named at its source, and --yes does not put it inline', async () => {
    const { home, studio } = await homeWithStudio();
    const file = configure(home, 'codex', { url: studio.url, bearer_token_env_var: 'NARRALEAF_TOKEN' });
    const before = home.read(file);
    const run = await diagnose(home, ['--fix', '--yes', ...KEEP_HTTP], { env: { NARRALEAF_TOKEN: OLD_TOKEN } });
    expect(run.finding('client.token-stale').details).toEqual({ problem: 'old', variable: 'NARRALEAF_TOKEN' });
    expect([run.exit, run.json.outcome]).toEqual([1, 'needs-author']);
    expect(home.read(file)).toBe(before);
  });

  test('a right one survives the repair of the port', async () => {
    const { home, studio } = await homeWithStudio();
    const file = configure(
      home,
      'cursor',
      httpEntry('cursor', { url: 'http://127.0.0.1:54080/mcp', token: '${env:T}' }),
    );
    await expectOneCauseAndItsRepair(home, 'client.port-mismatch', { env: { T: studio.token } });
    expect(home.readJson(file).mcpServers.narraleaf.headers).toEqual({ Authorization: 'Bearer ${env:T}' });
  });
});
