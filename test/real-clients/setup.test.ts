import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { CLAUDE_APPROVAL, REAL_CLIENTS, trusting, withConfig, withEntry } from '../clients/observed/rows.ts';
import { AUTH, FORMS, GEMINI_TRUST, HOME, holding, OLD_URL, repository, STALE, URL } from '../support/scenario.ts';
import { makeBench } from './support/bench.ts';
import { expectExplained } from './support/explained.ts';
import { expectCause, expectRepair, expectWorking } from './support/repair.ts';

describe.each(REAL_CLIENTS)('%s', (client) => {
  const { http, user, project } = FORMS[client];
  const trusted = (files) => ({
    files: trusting(client, 'work', { ...(client === 'claude-code' && CLAUDE_APPROVAL), ...files }),
  });

  test('it connects after plain setup, then over HTTP, and then over the bridge, which outlasts a new token', async () => {
    const bench = await makeBench();
    const place = bench.layOut(trusted({}));
    expect((await bench.home.run(['setup', client], place)).exit).toBe(0);
    const { transport } = (await expectWorking(bench, client, place)).finding('client.ok').details;
    expect(transport).toBe(client === 'claude-code' ? 'http' : 'relay');

    expect((await bench.home.run(['setup', client, '--transport', 'http'], place)).exit).toBe(0);
    await expectWorking(bench, client, place);

    expect((await bench.home.run(['setup', client, '--transport', 'stdio'], place)).exit).toBe(0);
    await bench.studio.regenerateToken();
    expect((await expectWorking(bench, client, place)).finding('client.ok').details.transport).toBe('stdio');
  });

  test('a stale token is repaired', () =>
    expectRepair(client, 'client.token-stale', withEntry(client, http(URL, STALE))));

  test('an old port is repaired', () => expectRepair(client, 'client.port-mismatch', withEntry(client, http(OLD_URL))));

  test("a project's old port hides a right user entry until setup rewrites it", async () => {
    const bench = await makeBench();
    const place = bench.layOut(
      trusted({ [user]: holding(client, http()), [`work/${project}`]: holding(client, http(OLD_URL)) }),
    );
    await expectCause(bench, client, 'client.shadowed', place);
    expect((await bench.home.run(['setup', client, '--scope', 'project'], place)).exit).toBe(0);
    await expectWorking(bench, client, place);
  });

  test("a project's entry serves no other folder until --fix adds one for the user", async () => {
    const bench = await makeBench();
    const trust = client === 'gemini' && GEMINI_TRUST;
    const place = bench.layOut({
      files: { ...trusted({ [`work/${project}`]: holding(client, http()) }).files, ...trust },
    });
    const elsewhere = await bench.ask(client, { cwd: 'other' });
    expect(elsewhere).toMatchObject({ connects: false });
    await expectExplained(bench.home, elsewhere.output, 'client.not-configured', { cwd: 'other' });
    expect((await bench.home.run(['doctor', '--client', client, '--fix', '--yes'], place)).exit).toBe(0);
    expect(await bench.ask(client, { cwd: 'other' })).toMatchObject({ connects: true });
  });
});

// Codex and opencode are not tested here: Codex ignores an entry's `type`, and opencode has no SSE type.
test.each(['claude-code', 'gemini', 'copilot'])('%s: an SSE entry is repaired', (client) =>
  expectRepair(client, 'client.legacy-sse', withEntry(client, { type: 'sse', url: URL, headers: AUTH })),
);

describe("Claude Code's own file", () => {
  const client = 'claude-code';
  const { http } = FORMS[client];
  const claude = (home, args, cwd = home.dir) =>
    promisify(execFile)(path.join(home.bin, 'claude'), args, {
      cwd,
      env: { ...home.env, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
    });

  test('a local entry that the real claude added is moved to user scope with the real claude mcp remove', async () => {
    const bench = await makeBench();
    const { home, studio } = bench;
    bench.layOut({ files: repository('小説') });
    const add = [
      'mcp',
      'add',
      '--transport',
      'http',
      'narraleaf',
      studio.url,
      '--header',
      `Authorization: Bearer ${studio.token}`,
    ];
    await claude(home, add, home.folder('小説/chapter'));
    await expectCause(bench, client, 'client.local-scope', { cwd: home.folder('work') });

    const launcher = path.join(home.bin, 'claude');
    const real = fs.realpathSync(launcher);
    fs.rmSync(launcher);
    fs.writeFileSync(
      launcher,
      `#!/bin/sh\n'${real}' "$@"\nstatus=$?\necho "$PWD: $* = $status" >> '${home.root}/calls'\nexit $status\n`,
      { mode: 0o755 },
    );
    expect((await home.run(['doctor', '--client', client, '--fix', '--yes'], { cwd: 'work' })).exit).toBe(0);
    expect(home.read(`${home.root}/calls`)).toBe(`${home.at('小説')}: mcp remove narraleaf -s local = 0\n`);
    expect(home.readJson('.claude.json').projects[home.at('小説')].mcpServers).toEqual({});
    await expectWorking(bench, client, { cwd: 'work' });
    await expectWorking(bench, client, { cwd: '小説/chapter' });
  });

  test('a local entry that hides a right user entry is removed', () =>
    expectRepair(
      client,
      'client.shadowed',
      withConfig(client, {
        ...holding(client, http()),
        projects: { [`${HOME}/work`]: holding(client, http(OLD_URL)) },
      }),
    ));

  test('the real claude mcp add waits for a setup that has read the file and not yet replaced it', async () => {
    const { home } = await makeBench();
    home.write('.claude.json', { mine: 'kept' });
    const preload = path.join(import.meta.dirname, 'support', 'slow-rename.cjs');
    const setup = home.run(['setup', client], { env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } });
    await expect.poll(() => fs.existsSync(home.at('renaming')), { timeout: 30_000, interval: 10 }).toBe(true);
    await claude(home, ['mcp', 'add', '--scope', 'user', 'other', 'missing-program']);

    expect((await setup).exit).toBe(0);
    const { mine, mcpServers } = home.readJson('.claude.json');
    expect([mine, Object.keys(mcpServers).sort()]).toEqual(['kept', ['narraleaf', 'other']]);
  });

  test('nothing is lost when the real claude mcp add writes at the same time as setup', async () => {
    const { home, studio, ask } = await makeBench();
    home.write('.claude.json', { mine: 'kept' });
    const added = [];
    for (let round = 0; round < 8; round++) {
      await studio.regenerateToken();
      const names = ['a', 'b', 'c'].map((letter) => `${letter}${round}`);
      const adding = Promise.all(
        names.map((name) => claude(home, ['mcp', 'add', '--scope', 'user', name, 'missing-program'])),
      );
      // Try to make `setup` and `claude` write .claude.json at the same moment. `claude` takes longer to reach its
      // write, so each round delays `setup` a little more.
      await new Promise((resolve) => setTimeout(resolve, round * 50));
      const [{ exit }] = await Promise.all([home.run(['setup', client]), adding]);
      added.push(...names);

      const { mine, mcpServers } = home.readJson('.claude.json');
      expect({ exit, mine }).toEqual({ exit: 0, mine: 'kept' });
      expect(Object.keys(mcpServers).sort()).toEqual([...added, 'narraleaf'].sort());
      expect(mcpServers.narraleaf.headers.Authorization).toBe(`Bearer ${studio.token}`);
    }
    expect(await ask(client)).toMatchObject({ connects: true });
  });
});
