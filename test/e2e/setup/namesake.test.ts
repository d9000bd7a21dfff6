import { describe, expect, test } from 'vitest';
import { leadsToAnotherComputer } from '../../../src/clients/resolving/namesake.ts';
import { Secret } from '../../../src/model/secret.ts';
import { authorIn } from '../../support/author.ts';
import { bearer, configure, diagnose, homeWithStudio, httpEntry, OLD_TOKEN } from '../../support/clients.ts';
import { makeHome } from '../../support/home.ts';
import { freePort } from '../../support/stand-in/profile.js';
import { writeProfile } from '../../support/studio.ts';

const DOCS = { type: 'http', url: 'https://docs.example.org/mcp', headers: bearer('the-key-of-another-server') };
const LEFT_ALONE = 'it leads to another computer';

test.each([
  [true, { url: 'https://docs.example.org/mcp' }],
  [true, { serverUrl: 'https://user:password@docs.example.org:47219/mcp' }],
  [true, { url: 'http://192.168.1.5:8080/mcp' }],
  [true, { url: 'http://nas.local/mcp' }],
  [true, { command: 'npx', args: ['-y', 'mcp-remote', 'https://docs.example.org/mcp'] }],
  [false, { url: 'https://tunnel.example.org/mcp', headers: bearer(OLD_TOKEN) }],
  [false, { url: 'http://192.168.1.5:5000/mcp' }],
  [false, { url: 'http://my-pc:47219/mcp' }],
  [false, { url: 'http://host.docker.internal:1234/mcp' }],
  [false, { url: 'https://localhost:1234/mcp' }],
  [false, { url: 'http://[::1]:1234/mcp' }],
  [false, { url: 'http://${HOST}/mcp' }],
  [false, { url: 'docs.example.org' }],
  [false, { command: 'npx', args: ['--registry=https://mirror.example.org/', 'mcp-remote', 'http://127.0.0.1:1/mcp'] }],
])('leading to another computer is %s of %j', (expected, entry) => {
  expect(leadsToAnotherComputer(entry, { port: 5000, token: new Secret(OLD_TOKEN) })).toBe(expected);
});

describe('a server on another computer that is also called narraleaf', () => {
  test.each([
    ['cursor', DOCS, ['setup', 'cursor']],
    ['cursor', DOCS, ['setup', 'cursor', '--yes', '--transport', 'stdio', '--studio', process.execPath]],
    ['claude-code', DOCS, ['setup', 'claude-code']],
    ['codex', { url: DOCS.url, enabled: false }, ['setup', 'codex']],
    ['claude-desktop', { command: 'npx', args: ['mcp-remote', DOCS.url] }, ['setup', 'claude-desktop']],
    ['claude-code', DOCS, ['doctor', '--fix', '--yes']],
    ['cursor', DOCS, ['doctor', '--fix', '--yes', '--client', 'cursor', '--transport', 'relay']],
  ])('stays in the file of %s as %j through %j', async (client, entry, args) => {
    const { home } = await homeWithStudio();
    const file = configure(home, client, entry);
    const before = home.read(file);
    const { exit, stdout } = await home.run(args);
    expect([exit, home.read(file)]).toEqual([1, before]);
    expect(stdout).toContain(LEFT_ALONE);
  });

  test('is reported as needing an answer, so that no agent is told to replace it', async () => {
    const { home } = await homeWithStudio();
    configure(home, 'cursor', DOCS);
    const { json } = await diagnose(home);
    const failures = json.findings.filter(({ status }) => status === 'fail');
    expect(new Set(failures.map(({ fixNeeds }) => fixNeeds))).toEqual(new Set(['answer']));
    expect(json.next.who).toBe('author');
  });

  test.each([true, false])('is replaced by setup only if the answer is yes: %s', async (answer) => {
    const home = makeHome();
    const { token } = writeProfile(home, { port: await freePort() });
    const file = configure(home, 'claude-code', DOCS);
    const { questions } = await authorIn(home).setupAnswering(['claude-code'], () => answer);
    expect(questions).toEqual([expect.stringContaining('leads to another computer')]);
    expect([home.read(file).includes(token), home.read(file).includes(DOCS.url)]).toEqual([answer, !answer]);
  });

  test.each(['setup', 'fix'])(
    'passes neither its headers nor its connection to the entry that %s writes',
    async (run) => {
      const { home } = await homeWithStudio();
      const headers = { 'X-Key': 'k' };
      const files = ['claude-code', 'cursor'].map((client) => configure(home, client, { ...DOCS, headers }));
      const author = authorIn(home);
      const yes = () => true;
      await (run === 'fix' ? author.fix(yes) : author.setupAnswering(['claude-code', 'cursor'], yes));
      const [claude, cursor] = files.map((file) => home.readJson(file).mcpServers.narraleaf);
      expect(Object.keys(claude.headers)).toEqual(['Authorization']);
      expect(cursor).toEqual({ command: expect.any(String), args: expect.arrayContaining(['--client=cursor']) });
    },
  );

  test("does not follow Studio's port", async () => {
    const home = makeHome();
    writeProfile(home, { port: await freePort() });
    const file = configure(home, 'cursor', DOCS);
    const before = home.read(file);
    const { exit } = await home.run(['port', '--set', String(await freePort()), '--yes']);
    expect([exit, home.read(file)]).toEqual([0, before]);
  });

  test("does not cost a folder its working entry, which setup would have replaced with the user's", async () => {
    const { home, studio } = await homeWithStudio();
    const projects = { [home.folder('novel')]: { mcpServers: { narraleaf: httpEntry('claude-code', studio) } } };
    const file = home.write('.claude.json', { mcpServers: { narraleaf: DOCS }, projects });
    const before = home.read(file);
    await home.run(['setup', 'claude-code', '--yes']);
    expect(home.read(file)).toBe(before);
  });
});
