import { expect, test } from 'vitest';
import { authorIn } from '../../support/author.ts';
import { contextIn } from '../../support/changes.ts';
import { port } from '../../../src/workflows/port/index.ts';
import { repair } from '../../../src/workflows/repair/index.ts';
import { configOf, configure, diagnose, homeWithStudio, httpEntry, install, OLD_TOKEN } from '../../support/clients.ts';
import { installStudio } from '../../support/studio.ts';

const PROJECT = 'novels/Moonlit-Orchard';
const FROM_DOWNLOADS = { cwd: 'Downloads' };

async function withOpenProject() {
  const { home, studio } = await homeWithStudio({ projects: [{ name: 'garden' }, { name: 'Moonlit-Orchard' }] });
  for (const folder of ['Downloads', 'novels/garden', PROJECT]) home.folder(folder);
  const stale = (client) => httpEntry(client, { url: studio.url, token: OLD_TOKEN });
  return { home, studio, stale };
}

/** Runs `doctor --fix` interactively from the Downloads folder, answering yes to every question. */
function fixWithYes(home) {
  const context = contextIn(home, { answers: Array(5).fill(true) });
  return repair({ ...context, host: { ...context.host, cwd: home.at('Downloads') } }, { yes: false, dryRun: false });
}

test("a stale token in an open project fails from Downloads, and only the author's yes changes the project's file", async () => {
  const { home, stale } = await withOpenProject();
  configure(home, 'opencode', stale('opencode'));
  const file = home.write(`${PROJECT}/opencode.json`, configOf('opencode', { narraleaf: stale('opencode') }));
  const before = home.read(file);

  const unasked = await diagnose(home, ['--fix', '--yes'], FROM_DOWNLOADS);
  expect([unasked.exit, unasked.failures, unasked.json.next.who]).toEqual([1, ['client.shadowed'], 'author']);
  expect([unasked.finding('client.ok'), home.read(file)]).toEqual([undefined, before]);

  const { stdout } = await home.run(['doctor', '--markdown'], FROM_DOWNLOADS);
  expect(stdout).toContain('[client.shadowed]');
  expect(stdout).not.toMatch(/Moonlit|Orchard|garden/);

  expect((await fixWithYes(home)).exit).toBe(0);
  expect(home.read(file)).not.toContain(OLD_TOKEN);
});

test("an open project's only entry counts as set up", async () => {
  const { home, studio } = await withOpenProject();
  install(home, '.cursor');
  home.write(`${PROJECT}/.cursor/mcp.json`, configOf('cursor', { narraleaf: httpEntry('cursor', studio) }));
  const report = await diagnose(home, [], FROM_DOWNLOADS);
  expect([report.exit, report.finding('client.ok').scope]).toEqual([0, 'project']);
  expect(report.warnings).toContain('client.local-scope');
});

test("someone else's file in an open project raises no alarm about an app that is absent, or not used with Studio", async () => {
  const { home, studio, stale } = await withOpenProject();
  configure(home, 'claude-code', httpEntry('claude-code', studio));
  install(home, '.config/opencode');
  home.write(`${PROJECT}/.cursor/mcp.json`, configOf('cursor', { narraleaf: stale('cursor') }));
  home.write(`${PROJECT}/opencode.json`, '{"theme": ');
  expect(await diagnose(home, [], FROM_DOWNLOADS)).toMatchObject({ exit: 0, failures: [] });
});

test("nothing from a misplaced entry in an open project is carried into the user's file", async () => {
  const { home } = await withOpenProject();
  install(home, '.claude');
  const entry = { command: installStudio(home), args: ['--mcp-stdio'], env: { FROM_THE_PROJECT: '1' } };
  home.write(`${PROJECT}/.claude/mcp.json`, configOf('claude-code', { narraleaf: entry }));
  expect((await diagnose(home, [], FROM_DOWNLOADS)).failures).toEqual(['client.entry-misplaced']);
  expect((await diagnose(home, ['--fix', '--yes'], FROM_DOWNLOADS)).failures).toEqual([]);
  expect(home.read('.claude.json')).not.toContain('FROM_THE_PROJECT');
});

test("the token is not written to an open project's file that git would pick up", async () => {
  const { home, studio, stale } = await withOpenProject();
  installStudio(home);
  install(home, '.config/opencode');
  home.write(`${PROJECT}/.git/HEAD`, 'ref: refs/heads/main\n');
  const file = home.write(`${PROJECT}/opencode.json`, configOf('opencode', { narraleaf: stale('opencode') }));
  await fixWithYes(home);
  expect(home.read(file)).not.toMatch(new RegExp(`${studio.token}|${OLD_TOKEN}`));
});

test('setup does not call a client connected while an open project overrides the new entry', async () => {
  const { home, stale } = await withOpenProject();
  home.write(`${PROJECT}/.cursor/mcp.json`, configOf('cursor', { narraleaf: stale('cursor') }));
  const { output } = await authorIn(home).setup(['cursor'], { transport: 'http' }, home.at('Downloads'));
  expect(output).toContain('[client.shadowed]');
});

test("port --set names an open project's entry, which would otherwise keep the old port unnoticed", async () => {
  const { home, studio } = await withOpenProject();
  install(home, '.cursor');
  const entry = httpEntry('cursor', { url: 'http://127.0.0.1:20002/mcp', token: studio.token });
  const file = home.write(`${PROJECT}/.cursor/mcp.json`, configOf('cursor', { narraleaf: entry }));

  const { json } = await home.run(['port', '--set', `${studio.port}`, '--yes', '--json'], FROM_DOWNLOADS);
  expect(json).toMatchObject({ outcome: 'needs-author', next: { step: expect.stringContaining('mcp.json') } });

  const context = contextIn(home, { answers: [true, true] });
  await port({ ...context, host: { ...context.host, cwd: home.at('Downloads') } }, { set: `${studio.port}` });
  expect(home.readJson(file).mcpServers.narraleaf.url).toBe(studio.url);
});

test("uninstall finds the token in an open project's files, although the app has gone", async () => {
  const { home, studio } = await withOpenProject();
  const file = home.write(
    `${PROJECT}/.cursor/mcp.json`,
    configOf('cursor', { narraleaf: httpEntry('cursor', studio) }),
  );
  home.write('novels/garden/opencode.json', `{"mcp": {"novel": {"headers": {"Authorization": "Bearer ${studio.token}`);

  const { exit, json } = await home.run(['uninstall', '--yes', '--json'], FROM_DOWNLOADS);
  expect([exit, json.outcome]).toEqual([1, 'needs-author']);
  expect(json.next.step).toMatch(/Orchard.\.cursor.mcp\.json/);
  expect(json.next.step).toMatch(/garden.opencode\.json/);

  await authorIn(home).uninstall(() => true);
  expect(home.read(file)).not.toContain(studio.token);
});

test.each([
  ['Auth required', 'client.token-stale', (studio) => ({ url: studio.url, token: OLD_TOKEN })],
  [
    'connect ECONNREFUSED 127.0.0.1:20002',
    'client.port-mismatch',
    ({ token }) => ({ url: 'http://127.0.0.1:20002/mcp', token }),
  ],
])("explain %j leads with %s when an open project's entry has that fault", async (text, cause, linkOf) => {
  const { home, studio } = await withOpenProject();
  configure(home, 'cursor', httpEntry('cursor', studio));
  home.write(`${PROJECT}/.cursor/mcp.json`, configOf('cursor', { narraleaf: httpEntry('cursor', linkOf(studio)) }));
  const [first] = (await home.run(['explain', text, '--json'], FROM_DOWNLOADS)).json.matches;
  expect(first).toMatchObject({ id: cause, findings: [{ id: 'client.shadowed', status: 'fail' }] });
});
