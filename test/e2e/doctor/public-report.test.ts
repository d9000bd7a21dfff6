import { expect, test } from 'vitest';
import {
  bridgeEntry,
  configOf,
  configure,
  diagnose,
  homeWithStudio,
  httpEntry,
  OLD_TOKEN,
  studioSnippet,
} from '../../support/clients.ts';
import { ACCOUNT, makeHome } from '../../support/home.ts';
import { logLine, registryOf, writeLog, writeRegistry } from '../../support/studio-files.ts';
import { installStudio, startStudio } from '../../support/studio.ts';

// A login for proxy URLs. Doctor only reads variables such as HTTP_PROXY, and never connects to these proxies.
const LOGIN = 'zebulon:P@ssw0rd#1';
const PRIVATE = new RegExp(`zebulon|ssw0rd|${ACCOUNT}`, 'i');

const publicDetails = async (home, id, options) => {
  const { stdout } = await home.run(['doctor', '--markdown'], options);
  const { json } = await home.run(['doctor', '--from', '-', '--json'], { input: stdout });
  return json.findings.find((finding) => finding.id === id).details;
};

test('a proxy is named without its login or the account, and in public without any host of the author’s', async () => {
  const { home, studio } = await homeWithStudio();
  configure(home, 'codex', httpEntry('codex', studio));
  const local = await diagnose(home, [], { env: { HTTP_PROXY: `http://${LOGIN}@127.0.0.1:7890` } });
  expect(local.finding('network.proxy').summary).toContain('to the proxy 127.0.0.1:7890 (HTTP_PROXY)');
  expect(local.stdout).not.toMatch(PRIVATE);

  const env = { HTTP_PROXY: `http://${ACCOUNT}-macbook.local:7890`, NO_PROXY: `${ACCOUNT}-nas,git.acme.example` };
  expect((await diagnose(home, [], { env })).finding('network.proxy').details).toMatchObject({
    proxy: '<user>-macbook.local:7890',
    noProxy: '<user>-nas,git.acme.example,127.0.0.1,localhost',
  });
  expect(await publicDetails(home, 'network.proxy', { env })).toEqual({
    source: 'HTTP_PROXY',
    proxy: '<host>:7890',
    variable: 'NO_PROXY',
    noProxy: '<host>,<host>,127.0.0.1,localhost',
  });
});

test('the profile folder in a bridge entry is named to the author, and not in public', async () => {
  const { home } = await homeWithStudio();
  const args = ['--mcp-stdio', '--user-data-dir=~/novels/Moonlit'];
  configure(home, 'codex', bridgeEntry('codex', installStudio(home), args));
  expect((await diagnose(home)).finding('bridge.user-data-dir').details.found).toContain('~/novels/Moonlit');
  expect(await publicDetails(home, 'bridge.user-data-dir')).toEqual({ problem: 'other-profile', found: '~/<folder>' });
});

test('log shows a percent-encoded path without the account', async () => {
  const home = makeHome();
  const message = `Cannot read C%3A%5CUsers%5C${ACCOUNT}%5Ca.png`;
  const row = {
    time: new Date().toISOString(),
    tool: 'lint',
    client: `${ACCOUNT}-bot`,
    status: 'refused',
    code: 'frozen',
    message,
  };
  const { json } = await home.run(['log', home.write('log.jsonl', `${JSON.stringify(row)}\n`), '--json']);
  expect(json.refusals).toMatchObject([{ client: '<user>-bot', message: 'Cannot read C%3A%5CUsers%5C<user>%5Ca.png' }]);
});

test('a header that holds one of our words garbles nothing, and an old token glued into a command is hidden', async () => {
  const { home, studio } = await homeWithStudio();
  const old = '0123456789abcdef0123456789abcdef';
  const unknown = 'hR_IjsLtzvEtQ1FavtgY-bLsNKP0J6YRO92R1QpNioS';
  configure(home, 'claude-code', { type: 'http', url: studio.url, headers: { Authorization: 'narraleaf' } });
  configure(home, 'cursor', httpEntry('cursor', { url: studio.url, token: old }));
  configure(home, 'codex', bridgeEntry('codex', `/opt/x${old}y/t${unknown}z/narraleaf-studio`));
  const { stdout } = await home.run(['doctor']);
  expect(stdout).toMatch(/^narraleaf doctor \d/);
  expect(stdout).toMatch(/opt.x<hidden>y.<hidden>.narraleaf-studio/);
});

test('with a marker in every name of a real home, a public report has none, and no output has a login', async () => {
  const home = makeHome();
  const studio = await startStudio(home, {
    projects: [{ name: 'moonlit', paused: true, plugins: { 'moonlit.kit': ['moonlit'] } }, { name: 'moonlit 2' }],
    version: '2.0.0-moonlit',
    log: false,
  });
  const stale = { url: studio.url, token: OLD_TOKEN };
  writeLog(home, logLine('moonlit_kit__moonlit frozen in 3ms (moonlit)', 5));
  home.write('.claude.json', {
    mcpServers: { moonlit: httpEntry('claude-code', studio) },
    projects: {
      [home.folder('.moonlit').replaceAll('\\', '/')]: { mcpServers: { moonlit: httpEntry('claude-code', stale) } },
    },
  });
  home.write(
    '.config/moonlit/config.toml',
    `[mcp_servers.narraleaf]\nurl = "${studio.url}"\nbearer_token_env_var = "MOONLIT_${ACCOUNT.toUpperCase()}"\n`,
  );
  configure(home, 'claude-desktop', bridgeEntry('claude-desktop', home.at('.moonlit/moonlit.exe')));
  configure(home, 'opencode', {
    type: 'remote',
    url: studio.url,
    headers: { Authorization: 'Bearer {file:~/.moonlit/moonlit}' },
  });
  configure(home, 'gemini', httpEntry('gemini', { ...studio, url: `http://moonlit.local:${studio.port}/moonlit` }));
  configure(home, 'copilot', httpEntry('copilot', { ...studio, url: `http://${LOGIN}@127.0.0.1:${studio.port}/mcp` }));
  home.write('.cursor/mcp.json', { moonlit: { narraleaf: httpEntry('cursor', studio) } });
  const env = {
    CODEX_HOME: home.at('.config/moonlit'),
    HTTP_PROXY: `http://${LOGIN}@moonlit.local:9`,
    NO_PROXY: `moonlit,${ACCOUNT}`,
  };
  const options = { env, cwd: home.folder('novels/moonlit') };

  await expectNoMarker(home, options, [
    'bridge.executable-missing',
    'client.address-wrong',
    'client.entry-misplaced',
    'client.shadowed',
    'client.token-missing',
    'log.refusals',
    'network.proxy',
    'project.paused',
    'project.several-open',
  ]);
});

test('the same holds for a marker in rules, plugins, damaged files and the names of other apps', async () => {
  const home = makeHome();
  const studio = await startStudio(home, {
    projects: [{ name: 'moonlit', untrusted: true, plugins: { 'moonlit.kit': ['moonlit'] } }, { name: 'sea' }],
    blockedPluginTools: ['moonlit.off'],
    log: false,
  });
  writeRegistry(
    home,
    registryOf({
      'moonlit.kit': { tools: ['moonlit'] },
      'moonlit.off': { tools: ['moonlit'] },
      'moonlit.broken': { tools: ['moonlit'], lastError: `moonlit is not defined in /home/${ACCOUNT}` },
    }),
  );
  writeLog(home, [
    logLine('moonlit-bot connected (protocol 2025-06-18)'),
    logLine('moonlit_kit__moonlit ok in 400000ms (codex-mcp-client)'),
  ]);
  const novel = home.folder('novels/moonlit');
  home.write('.claude.json', {
    projects: { [novel.replaceAll('\\', '/')]: { mcpServers: { moonlit: httpEntry('claude-code', studio) } } },
  });
  home.write(
    '.codex/config.toml',
    configOf('codex', { moonlit: { ...studioSnippet('codex', studio), disabled_tools: ['moonlit_kit__moonlit'] } }),
  );
  home.write('.moonlit/token', OLD_TOKEN);
  configure(home, 'opencode', {
    type: 'remote',
    url: studio.url,
    headers: { Authorization: 'Bearer {file:~/.moonlit/token}' },
  });
  home.write('.moonlit/mcp-config.json', '{"mcpServers": {"moonlit" moonlit');
  configure(
    home,
    'claude-desktop',
    bridgeEntry('claude-desktop', installStudio(home), ['--mcp-stdio', '--user-data-dir=/moonlit']),
  );
  configure(home, 'cursor', { command: home.at('moonlit/relay/narraleaf'), args: ['relay'] });
  configure(home, 'gemini', { ...httpEntry('gemini', studio), env: { moonlit: 1 } });
  configure(home, 'vscode', undefined, { moonlit: httpEntry('vscode', studio) });

  await expectNoMarker(home, { env: { COPILOT_HOME: home.at('.moonlit') }, cwd: novel }, [
    'bridge.user-data-dir',
    'client.call-limit',
    'client.config-unreadable',
    'client.local-scope',
    'client.ok',
    'client.other-app',
    'client.token-stale',
    'client.tools-hidden',
    'plugin.failed',
    'plugin.other-project',
    'plugin.tools-off',
    'project.untrusted',
    'relay.cannot-start',
  ]);
});

/**
 * Expects the findings `ids` to contain the private word "moonlit" in the local report, and to appear without that word
 * in the public `--markdown` report.
 */
async function expectNoMarker(home, options, ids) {
  const plain = await diagnose(home, [], options);
  const named = plain.json.findings.filter((finding) => /moonlit/i.test(JSON.stringify(finding))).map(({ id }) => id);
  expect(named).toEqual(expect.arrayContaining(ids));
  expect(plain.stdout).not.toMatch(PRIVATE);
  expect((await home.run(['doctor', '--fix', '--dry-run', '--verbose'], options)).stdout).not.toMatch(PRIVATE);

  for (const from of [[], ['--from', '-']]) {
    const { stdout } = await home.run(['doctor', '--markdown', '--verbose', ...from], {
      ...options,
      input: plain.stdout,
    });
    for (const id of named) expect(stdout).toContain(`:${id}(`);
    expect(stdout).not.toMatch(/moonlit/i);
    expect(stdout).not.toMatch(PRIVATE);
  }
}
