import { expect, test } from 'vitest';
import { bearer, bridgeEntry, configure, homeWithStudio, httpEntry, OLD_TOKEN } from '../../support/clients.ts';
import { ACCOUNT } from '../../support/home.ts';
import { installStudio, startListener } from '../../support/studio.ts';

const PLANTED = {
  neighbour: 'neighbour-key-93f1c2',
  password: 'p4ssw0rdInUrl',
  query: 'queryKey77aa01',
  header: 'myOtherHeader-5e1d',
  env: 'wrapperEnvValue-11',
  besideDamage: 'besideTheDamage-8c',
  inPath: 'tokenInPath0123456789abcdefghijklmnopqrstuv',
  asName: 'tokenAsName0123456789abcdefghijklmnopqrstuv',
};

/**
 * Creates a test home folder in which each client's config has a different fault. Secrets are planted wherever the
 * CLI's output might quote the config.
 */
async function brokenHome() {
  const { home, studio } = await homeWithStudio({ log: false });
  const stranger = await startListener('mcp-server');
  installStudio(home);
  const other = (client) => ({ ...bridgeEntry(client, 'x', [PLANTED.neighbour]) });
  const withOther = (client, narraleaf) => configure(home, client, undefined, { other: other(client), narraleaf });

  const url = `http://me:${PLANTED.password}@127.0.0.1:${studio.port}/mcp?key=${PLANTED.query}`;
  withOther('claude-code', { type: 'http', url, headers: { ...bearer(OLD_TOKEN), 'X-Api': PLANTED.header } });
  withOther('claude-desktop', {
    command: `npx mcp-remote ${studio.url} --header "Authorization: Bearer ${OLD_TOKEN}"`,
    args: ['--token', PLANTED.inPath],
    env: { KEY: PLANTED.env },
  });
  withOther('codex', { url: `${studio.url}/${PLANTED.inPath}`, bearer_token_env_var: PLANTED.asName });
  withOther('opencode', httpEntry('opencode', { url: `http://127.0.0.1:${stranger.port}/mcp`, token: studio.token }));
  configure(home, 'cursor', undefined, {
    [studio.token]: { type: 'sse', url: studio.url, headers: { Authorization: studio.token } },
  });
  home.write('.gemini/settings.json', `{"apiKey":"${PLANTED.besideDamage}",}`);
  home.write('.copilot/mcp-config.json', `{"mcpServers":{"a":{"env":{"K":${PLANTED.besideDamage}}}}}`);
  return { home, studio, stranger };
}

const READING = [
  ['doctor'],
  ['doctor', '--verbose'],
  ['doctor', '--json'],
  ['doctor', '--markdown', '--verbose'],
  ['doctor', '--lang', 'ja', '--verbose'],
  ['doctor', '--lang', 'zh', '--verbose'],
  ['doctor', '--fix'],
  ['doctor', '--fix', '--dry-run', '--json'],
  ['setup', '--all', '--dry-run'],
  ['setup', '--all', '--remove', '--dry-run', '--json'],
  ['port', '--set', 'auto', '--dry-run'],
];
const WRITING = [
  ['doctor', '--fix', '--yes', '--verbose'],
  ['undo', '--list'],
  ['undo', '--yes'],
  ['setup', '--all', '--json'],
  ['undo', '--yes', '--json'],
];

test('no output in any mode holds a planted secret or the account name, and looking changes nothing', async () => {
  const { home, studio, stranger } = await brokenHome();
  const forbidden = [...Object.values(PLANTED), OLD_TOKEN, studio.token, ACCOUNT];
  const leaksOf = async (args) => {
    const { stdout, stderr } = await home.run(args);
    expect(stdout).toMatch(/config\.toml|claude\.json/);
    return forbidden
      .filter((secret) => (stdout + stderr).includes(secret))
      .map((secret) => `${args.join(' ')}: ${secret}`);
  };

  const before = home.snapshot();
  for (const args of READING) expect(await leaksOf(args)).toEqual([]);
  expect(home.snapshot()).toEqual(before);
  for (const args of WRITING) expect(await leaksOf(args)).toEqual([]);
  // opencode's config points at `stranger`, a server that is not Studio. No command may send it anything.
  expect(stranger.received()).toBe('');
});

test('a public report masks the names of the author’s folders', async () => {
  const { home, studio } = await homeWithStudio();
  const stale = { mcpServers: { narraleaf: httpEntry('claude-code', { url: studio.url, token: OLD_TOKEN }) } };
  home.write('.claude.json', { projects: { [home.folder('novels/unannounced').replaceAll('\\', '/')]: stale } });
  home.write('novels/secret-sequel/.cursor/mcp.json', stale);
  const options = { cwd: 'novels/secret-sequel' };
  expect((await home.run(['doctor'], options)).stdout).toMatch(/unannounced[^]*secret-sequel/);
  const { stdout } = await home.run(['doctor', '--markdown', '--verbose'], options);
  expect(stdout).toMatch(/client\.local-scope[^]*client\.token-stale/);
  expect(stdout).not.toMatch(/unannounced|secret-sequel|garden/);
});
