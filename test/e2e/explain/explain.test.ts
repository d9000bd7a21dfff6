import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { ACCOUNT, makeHome } from '../../support/home.ts';
import { logLine, writeLog } from '../../support/studio-files.ts';
import { startStudio, writeProfile } from '../../support/studio.ts';

const SCRIPTS = { en: /^[^一-龥]+$/, ja: /[ぁ-ん]/, zh: /^(?=[^]*[一-龥])[^ぁ-ん]+$/ };
const CODES = {
  writes_disabled: 'author',
  paused: 'author',
  frozen: 'author',
  live_session: 'author',
  stale_revision: 'nobody',
  check_failed: 'if-repeated',
  not_found: 'if-repeated',
  path_not_allowed: 'author',
  untrusted: 'author',
  no_workspace: 'author',
  invalid_args: 'nobody',
  unknown_tool: 'nobody',
  unavailable: 'author',
  internal: 'if-repeated',
};

const best = async (home, text) => (await home.run(['explain', text, '--json'])).json.matches[0];

async function bestInEachLanguage(input) {
  const home = makeHome();
  const runs = Object.keys(SCRIPTS).map((language) => home.run(['explain', '--json', '--lang', language], { input }));
  return (await Promise.all(runs)).map(({ exit, json }) => ({ exit, ...json.matches[0] }));
}

const translated = (match) =>
  Object.values(SCRIPTS).map((script) => {
    const words = expect.stringMatching(script);
    return { exit: 0, ...match, meaning: words, action: words, state: [], findings: [] };
  });

test.each(Object.entries(CODES))(
  '%s is explained in each language with no Studio, and needs: %s',
  async (id, needs) => {
    expect(await bestInEachLanguage(id)).toMatchObject(translated({ id, needs, kind: 'refusal' }));
  },
);

test.each([
  ['The agent has no NarraLeaf tools', 'studio.not-running'],
  ['The connection is refused', 'client.port-mismatch'],
  ['Could not start: Port 5000 is in use by another program.', 'port.in-use'],
  ['Could not start: Port 5000 is reserved by the system.', 'port.reserved'],
  [
    "Missing or wrong bearer token. Copy the configuration from Studio's Settings > Agent access.",
    'client.token-stale',
  ],
  ['Requests from web pages are not accepted.', 'client.origin-header'],
  ['The client fails with HTTP 405', 'client.legacy-sse'],
  ['Claude Code has the tools in one folder only', 'client.local-scope'],
  ['Agent access is turned off in NarraLeaf Studio.', 'studio.access-off'],
  ['NarraLeaf Studio did not start serving agent access in time.', 'studio.not-running'],
  ['The agent works on the wrong project', 'project.several-open'],
  ["The agent does not see a plugin's tools", 'plugin.stale-list'],
  ['unknown_tool: No project open in Studio has a plugin offering "a_b__c"', 'plugin.not-loaded'],
  ['The plugin failed to load', 'plugin.failed'],
  ['unavailable: The author switched off the agent tools of the plugin a.b.', 'plugin.tools-off'],
  ['unknown_tool: The plugin a.b is not loaded in sea.\nHint: Projects that offer it: garden.', 'plugin.other-project'],
  ['Waiting for the author: /art.', 'folder.pending'],
  ['Declined by the author: /art.', 'folder.declined'],
  [
    'Not allowed: / (a file-system root, or a folder holding the home folder, is never opened to agents).',
    'folder.never',
  ],
  ['Ask for at most 5 folders at a time: call request_folder_access for the rest.', 'folder.too-many'],
])('the symptom "%s" is explained as %s in each language', async (text, id) => {
  expect(await bestInEachLanguage(text)).toMatchObject(translated({ id }));
});

test('with no input it lists the codes', async () => {
  const home = makeHome();
  const { exit, stdout } = await home.run(['explain']);
  expect([exit, stdout.match(/(?<=^ {2})\w+/gm).sort()]).toEqual([0, Object.keys(CODES).sort()]);
  expect((await home.run(['explain', '--json'])).json.codes.map(({ id }) => id)).toEqual(Object.keys(CODES));
});

test('with unknown text it says so and exits 1', async () => {
  const home = makeHome();
  expect(await home.run(['explain', 'purple', 'elephants'])).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining('is not a code'),
  });
  expect(await home.run(['explain', 'purple', '--json'])).toMatchObject({
    exit: 1,
    json: { matches: [], approximate: false },
  });
});

test('the words may be separate arguments, begin with a dash, or come in UTF-16 on stdin', async () => {
  const home = makeHome();
  expect((await home.run(['explain', 'Changes', 'not', 'allowed'])).stdout).toContain('[writes_disabled]');
  expect((await best(home, '-32001: Agent access is turned off')).id).toBe('studio.access-off');
  const input = Buffer.from('\uFEFF項目: 项目已冻结\r\n', 'utf16le');
  expect((await home.run(['explain', '-'], { input })).stdout).toContain('[frozen]');
});

test('a request to log in is called misleading', async () => {
  const { stdout } = await makeHome().run(['explain', 'The narraleaf MCP server is not logged in.']);
  expect(stdout).toMatch(/\[client\.token-stale][^]*Do not press Authenticate/);
});

test.each(['HTTP 401 with Bearer TOKEN', 'TOKEN', '--header "Authorization: Bearer TOKEN"', 'pausd TOKEN'])(
  'no part of a token in "%s" is echoed',
  async (template) => {
    const home = makeHome();
    const token = randomBytes(20).toString('hex');
    const text = template.replace('TOKEN', token);
    const runs = await Promise.all([
      home.run(['explain', text]),
      home.run(['explain', text, '--json']),
      home.run(['explain'], { input: text }),
    ]);
    for (const { exit, stdout, stderr } of runs) {
      expect(exit).toBeLessThan(2);
      expect(stdout + stderr).not.toContain(token.slice(0, 8));
    }
  },
);

test('it says how the write switch stands now, and what the log has', async () => {
  const home = makeHome();
  const studio = await startStudio(home, { allowWrites: false });
  writeLog(home, logLine('story_apply writes_disabled in 1ms (codex)', 130));
  expect((await best(home, 'writes_disabled')).state).toEqual([
    '"Allow agents to change projects" is off now',
    "Studio's log has it once in the last day, most recently 2 hours ago (story_apply)",
  ]);
  await studio.setWrites(true);
  expect((await home.run(['explain', 'writes_disabled'])).stdout).toContain(
    '"Allow agents to change projects" is on now',
  );
});

test('it names the project that is paused, and says when none is', async () => {
  const home = makeHome();
  const studio = await startStudio(home, { projects: [{ name: 'garden', paused: true }] });
  const match = await best(home, 'paused');
  expect(match.findings).toMatchObject([{ id: 'project.paused', details: { project: 'garden' } }]);
  expect(JSON.stringify(match)).not.toContain(ACCOUNT);
  await studio.setProjects([{ name: 'garden' }]);
  expect(await best(home, 'paused')).toMatchObject({ findings: [], state: [expect.stringContaining('not paused')] });
});

test('of the causes of a refused connection, the one that is seen here comes first', async () => {
  const home = makeHome();
  writeProfile(home);
  expect((await best(home, 'ECONNREFUSED')).id).toBe('studio.not-running');
  writeProfile(home, { enabled: false });
  expect((await best(home, 'ECONNREFUSED')).id).toBe('studio.access-off');
});

test('it names the agent whose token is old, and changes nothing', async () => {
  const home = makeHome();
  const { url } = await startStudio(home, { log: false });
  const old = randomBytes(32).toString('base64url');
  home.write(
    '.codex/config.toml',
    `[mcp_servers.narraleaf]\nurl = "${url}"\nhttp_headers = { Authorization = "Bearer ${old}" }\n`,
  );
  const before = home.snapshot();
  const { stdout } = await home.run(['explain', 'not logged in']);
  expect(stdout).toMatch(/On this computer now:\n +\S Codex: /);
  expect(stdout).not.toContain(old);
  expect(home.snapshot()).toEqual(before);
});

test('when Studio listens and the settings are right, the first answer is to restart the agent', async () => {
  const home = makeHome();
  const { url, token } = await startStudio(home, { log: false });
  home.write('.cursor/mcp.json', { mcpServers: { narraleaf: { url, headers: { Authorization: `Bearer ${token}` } } } });
  for (const text of ['ECONNREFUSED', 'The agent has no NarraLeaf tools']) {
    expect((await best(home, text)).id).toBe('client.restart-needed');
  }
});

test('of the reasons why an agent cannot edit, the one that is seen or logged here comes first', async () => {
  const home = makeHome();
  const studio = await startStudio(home, { projects: [{ name: 'garden', paused: true }] });
  const cause = async () => (await best(home, 'the agent cannot edit my project')).id;
  expect(await cause()).toBe('paused');
  await studio.setProjects([{ name: 'garden' }]);
  writeLog(home, logLine('story_apply frozen in 1ms (codex)'));
  expect(await cause()).toBe('frozen');
  await studio.setWrites(false);
  expect(await cause()).toBe('writes_disabled');
});

test('an address that cannot be reached is put down to agent access, while that is off', async () => {
  const home = makeHome();
  writeProfile(home, { enabled: false });
  expect(await best(home, 'Cannot access 127.0.0.1:47219/mcp')).toMatchObject({
    id: 'studio.access-off',
    findings: [{ status: 'fail' }],
  });
});

test('a question that no check can answer is explained in each language', async () => {
  expect(await bestInEachLanguage('relay')).toMatchObject(translated({ id: 'help.relay', kind: 'help' }));
});

test('after a deleted scene, the way back comes first, with the app that cuts long scenes below it', async () => {
  const home = makeHome();
  const { url, token } = await startStudio(home, { log: false });
  home.write(
    '.codex/config.toml',
    `[mcp_servers.narraleaf]\nurl = "${url}"\nhttp_headers = { Authorization = "Bearer ${token}" }\n`,
  );
  expect(await best(home, 'the agent deleted half of my scene')).toMatchObject({
    id: 'help.agent-deleted',
    findings: [{ id: 'client.result-limit', clients: ['codex'] }],
  });
});
