import { expect, test } from 'vitest';
import { diagnose, homeWithStudio } from '../../support/clients.ts';

const FILE = '.codex/config.toml';
const LINE = /^mcp_optional_startup_grace_ms = 15_?000\r?\n/m;
const AUTHORS = '# Mine.\r\nmodel = "deepseek"\r\n\r\n[mcp_servers.other]\r\ncommand = "other"\r\n';

async function withRelay(text = AUTHORS) {
  const { home } = await homeWithStudio({ log: false });
  home.write(FILE, text);
  const run = await home.run(['setup', 'codex', '--transport', 'relay']);
  expect(run.exit).toBe(0);
  return { home, plan: run.stdout };
}

test.each([[['undo', '--yes']], [['uninstall', '--yes']], [['setup', 'codex', '--remove']]])(
  'setup makes Codex wait for the relay and says so, and %j takes that back byte for byte',
  async (args) => {
    const { home, plan } = await withRelay();
    expect(plan).toContain('This holds for your other servers too');
    expect(plan).toContain('+ mcp_optional_startup_grace_ms: 15000');
    expect(home.read(FILE).split('[mcp_servers')[0]).toMatch(LINE);

    expect((await home.run(args)).exit).toBe(0);

    expect(home.read(FILE)).toBe(AUTHORS);
  },
);

test.each([0, 500, 15_000])("the author's own wait of %i ms stays through setup and uninstall", async (ms) => {
  const text = `mcp_optional_startup_grace_ms = ${ms}\r\n${AUTHORS}`;
  const { home } = await withRelay(text);
  expect(home.read(FILE).startsWith(text)).toBe(true);
  expect((await diagnose(home, ['--client', 'codex'])).finding('client.start-wait')).toBeUndefined();

  await home.run(['uninstall', '--yes']);

  expect(home.read(FILE)).toBe(text);
});

test('uninstall leaves a wait that the author has changed since', async () => {
  const { home } = await withRelay();
  home.write(FILE, home.read(FILE).replace(LINE, 'mcp_optional_startup_grace_ms = 0\r\n'));

  await home.run(['uninstall', '--yes']);

  expect(home.read(FILE)).toContain('mcp_optional_startup_grace_ms = 0');
  expect(home.read(FILE)).not.toContain('narraleaf');
});

test('a relay entry without the wait gets a note, and --fix adds the wait', async () => {
  const { home } = await withRelay();
  const written = home.read(FILE);
  home.write(FILE, written.replace(LINE, ''));
  const before = await diagnose(home, ['--client', 'codex']);
  expect(before).toMatchObject({ failures: [], warnings: [] });
  expect(before.finding('client.start-wait')).toMatchObject({ status: 'note' });

  expect((await home.run(['doctor', '--fix', '--yes', '--client', 'codex'])).exit).toBe(0);

  expect(home.read(FILE)).toBe(written);
});

test('--fix that moves Codex to the relay adds the wait in the same run, and an HTTP entry gets none', async () => {
  const { home } = await homeWithStudio({ log: false });
  await home.run(['setup', 'codex', '--transport', 'http']);
  expect(home.read(FILE)).not.toMatch(LINE);

  await home.run(['doctor', '--fix', '--yes', '--client', 'codex', '--transport', 'relay']);

  expect(home.read(FILE)).toMatch(LINE);
});

test("--fix puts the wait into the user's file when a project's entry starts the relay too", async () => {
  const { home } = await homeWithStudio();
  const cwd = home.folder('novel');
  const { stdout: entry } = await home.run(['setup', 'codex', '--print']);
  const user = home.write('.codex/config.toml', `[projects.'${cwd}']\ntrust_level = "trusted"\n\n${entry}\n`);
  const project = home.write('novel/.codex/config.toml', entry);
  expect((await home.run(['doctor', '--fix', '--yes'], { cwd })).exit).toBe(0);
  expect(home.read(user)).toContain('mcp_optional_startup_grace_ms = 15000');
  expect(home.read(project)).toBe(entry);
});
