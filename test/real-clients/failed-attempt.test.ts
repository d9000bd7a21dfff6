import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { diagnose } from '../support/clients.ts';
import { freePort } from '../support/studio.ts';
import { CHOSEN, makeBench as makeBenchFor } from './more/bench.ts';
import { makeBench } from './support/bench.ts';
import { endGroup } from './support/turn.ts';

const WAIT = { timeout: 120_000, interval: 200 };
const OFFLINE = {
  OPENCODE_DISABLE_AUTOUPDATE: '1',
  OPENCODE_DISABLE_MODELS_FETCH: '1',
  OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
  npm_config_offline: 'true',
};
const more = (id) => CHOSEN.find((client) => client.id === id);

/**
 * Asserts that `doctor` reports a client's failed connection attempt although its config is correct, and stops
 * reporting it once the client connects. The callback `attempt(shouldFail)` makes the client try to connect.
 */
async function expectNamedUntilConnected({ home }, id, reason, attempt) {
  const look = () => diagnose(home, ['--client', id]);
  expect((await look()).finding('client.ok').details.seen).toBe('nothing');
  await attempt(true);
  const failed = await look();
  expect(failed).toMatchObject({ exit: 1, failures: ['client.attempt-failed'] });
  expect(failed.finding('client.attempt-failed').details.reason).toBe(reason);
  await attempt(false);
  const mended = await look();
  expect([mended.exit, mended.finding('client.attempt-failed')]).toEqual([0, undefined]);
  expect(mended.finding('client.ok').details.seen).toBe('connected');
}

/**
 * Connects the client through Studio's stdio server, and makes that server exit at startup while a flag file exists, as
 * if security software had killed it.
 */
async function withBlockableBridge({ home, facts }, id, run) {
  const flag = home.at('blocked');
  fs.writeFileSync(facts.STUDIO, fs.readFileSync(facts.STUDIO, 'utf8').replace('\n', `\n[ -e '${flag}' ] && exit 1\n`));
  expect(await home.run(['setup', id, '--transport', 'stdio', '--yes'])).toMatchObject({ exit: 0 });
  return (isBlocked) => {
    if (isBlocked) fs.writeFileSync(flag, '');
    else fs.rmSync(flag);
    return run(isBlocked);
  };
}

/**
 * Makes opencode or Kilo Code try to connect, through its long-running `serve` command. These apps flush their log
 * about once a second, and `mcp list` would exit before that.
 */
async function serve({ home }, id, isBlocked) {
  const port = await freePort();
  const env = { ...home.env, ...OFFLINE, ...more(id)?.env };
  const child = spawn(path.join(home.bin, id), ['serve', '--port', `${port}`], {
    cwd: home.folder('work'),
    env,
    detached: true,
  });
  const closed = once(child, 'exit');
  try {
    let output = '';
    child.stdout.on('data', (text) => (output += text));
    child.stderr.resume();
    await vi.waitUntil(() => output.includes('listening'), WAIT);
    const servers = await (await fetch(`http://127.0.0.1:${port}/mcp`)).json();
    expect(servers.narraleaf.status).toBe(isBlocked ? 'failed' : 'connected');
    await vi.waitFor(
      () => expect(home.read(`.local/share/${id}/log/opencode.log`)).toContain('server unavailable'),
      WAIT,
    );
  } finally {
    endGroup(child.pid);
    await closed;
  }
}

test.each(['setup', 'the author'])(
  'Claude Code behind a proxy that only its own environment names, with an entry by %s',
  async (writer) => {
    const bench = await makeBench();
    const { home, studio, facts } = bench;
    const narraleaf = { type: 'http', url: studio.url, headers: { Authorization: `Bearer ${studio.token}` } };
    if (writer === 'setup') await home.run(['setup', 'claude-code', '--yes']);
    else home.write('.claude.json', { mcpServers: { narraleaf } });
    await expectNamedUntilConnected(bench, 'claude-code', 'unknown', (isBlocked) =>
      bench.ask('claude-session', { env: isBlocked ? { HTTP_PROXY: facts.PROXY } : {} }),
    );
  },
);

test('opencode with a bridge that dies at its start', async () => {
  const bench = await makeBench();
  const attempt = await withBlockableBridge(bench, 'opencode', (isBlocked) => serve(bench, 'opencode', isBlocked));
  await expectNamedUntilConnected(bench, 'opencode', 'unknown', attempt);
});

test.runIf(more('kilo'))('Kilo Code with a bridge that dies at its start', async () => {
  const bench = await makeBenchFor(more('kilo'));
  const attempt = await withBlockableBridge(bench, 'kilo', (isBlocked) => serve(bench, 'kilo', isBlocked));
  await expectNamedUntilConnected(bench, 'kilo', 'unknown', attempt);
});

test.runIf(more('cline'))('Cline with a bridge that dies at its start', async () => {
  const bench = await makeBenchFor(more('cline'));
  await expectNamedUntilConnected(
    bench,
    'cline',
    'closed',
    await withBlockableBridge(bench, 'cline', () => bench.ask()),
  );
});
