import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { relayFolder } from '../../src/platform/relay-copy.ts';
import { doctor } from '../../src/workflows/doctor/index.ts';
import { repair } from '../../src/workflows/repair/index.ts';
import { contextIn, hostIn } from '../support/changes.ts';
import { bearer, bridgeEntry, configure, httpEntry, OLD_TOKEN } from '../support/clients.ts';
import { declaredClients } from '../support/declared-clients.ts';
import { EVERY_SETUP, shareStudio } from '../support/every-setup.ts';
import { makeHome } from '../support/home.ts';
import { freePort, startListener, startStudio, writeProfile } from '../support/studio.ts';

const prepare = shareStudio();

/** Runs `doctor --json` in this process. If `command` is given, expects it to be `doctor --fix --yes` and runs that. */
async function run(home, { cwd = home.dir, env = {}, ...trial }, command?) {
  const base = contextIn(home);
  const context = { ...base, host: { ...base.host, cwd, env: { ...home.env, ...env } } };
  if (!command) return doctor(context, { json: true });
  expect(command).toBe(context.cli('doctor --fix --yes'));
  context.run.relayTrial = Promise.resolve(trial.copyProblem);
  return repair(context, { yes: true, dryRun: false });
}

/**
 * Returns who a `doctor` report says must act next: `agent` or `author` (the user). If the report suggests no next
 * step, returns `stuck` for a failing report and `healthy` for any other.
 */
function turnOf({ next, status }) {
  return next?.step ? next.who : status === 'fail' ? 'stuck' : 'healthy';
}

/**
 * Matches an acceptable summary of an AI agent following `doctor`'s advice. The last word is the final state:
 * `healthy`, or `author` if only the user can act. If the agent ran `--fix`, the summary starts with `agent changed`
 * and the state that `--fix` reported.
 */
const PROGRESS = /^(?:agent changed (?:healthy|author) )?(?:healthy|author)$/;

/**
 * Follows `doctor`'s advice as an AI agent would. If the report says that the agent should act next, runs the suggested
 * command and then `doctor` again. Returns the last report, with a summary of what happened in `steps`.
 */
async function followNext(home, place = {}) {
  const first = (await run(home, place)).json;
  expect(first.findings.filter(({ id }) => id === 'check.crashed')).toEqual([]);
  if (turnOf(first) !== 'agent') return { ...first, steps: turnOf(first) };
  const fixed = (await run(home, place, first.next.command)).json;
  const last = (await run(home, place)).json;
  return { ...last, steps: ['agent', fixed.outcome, turnOf(fixed), turnOf(last)].join(' ') };
}

// Skipped on Windows: these scenarios were recorded on Linux, and assume case-sensitive variables and `/` in paths.
describe.skipIf(process.platform === 'win32')('following `next` ends healthy or with the author', () => {
  test.each(EVERY_SETUP.filter(({ works }) => !works))('$client: $title', async ({ scenario }) => {
    const { home, place } = prepare(scenario);
    expect((await followNext(home, place)).steps).toMatch(PROGRESS);
  });

  const FAULTS = {
    'an old token and port': (client) => client.http('http://127.0.0.1:54080/mcp', bearer(OLD_TOKEN)),
    'a bridge that has moved': (client) => client.command('/gone/narraleaf-studio', ['--mcp-stdio']),
  };
  test.each(Object.keys(FAULTS))('every client at once, with %s', async (fault) => {
    const { home } = prepare();
    for (const client of declaredClients(home)) {
      if (client.dialect.http || fault.includes('bridge')) client.write({ narraleaf: FAULTS[fault](client) });
    }
    const { findings, steps } = await followNext(home, { env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' } });
    expect(steps).toMatch(PROGRESS);
    expect(findings.filter(({ status }) => status === 'fail')).toEqual([]);
  });

  test('a read-only file is the step of the author, and does not hold up the repair of another', async () => {
    const { home, studio } = prepare();
    const stale = { url: studio.url, token: OLD_TOKEN };
    fs.chmodSync(configure(home, 'claude-code', httpEntry('claude-code', stale)), 0o400);
    expect((await run(home, {})).json.next).toMatchObject({
      who: 'author',
      step: expect.stringMatching(/Not changed: ~\/\.claude\.json\nIt is read-only/),
    });
    configure(home, 'codex', httpEntry('codex', stale));
    expect((await run(home, {})).json.next.who).toBe('agent');
  });
});

describe.skipIf(process.platform === 'win32')('`next` for a fault outside the entry', () => {
  const stale = (studio) => httpEntry('claude-code', { url: studio.url, token: OLD_TOKEN });
  const makeReadOnly = (file) => fs.chmodSync(file, 0o400);
  async function closedStudio(home, settings = {}) {
    const studio = writeProfile(home, { port: await freePort(), ...settings });
    configure(home, 'claude-code', httpEntry('claude-code', studio));
    return studio;
  }
  async function settingsInUtf16(home) {
    const { file } = await closedStudio(home);
    return home.write(file, Buffer.from(`\uFEFF${home.read(file)}`, 'utf16le'));
  }
  async function takenPort(home) {
    const studio = await closedStudio(home, { port: (await startListener('mcp-server')).port });
    configure(home, 'claude-code', stale(studio));
    return studio;
  }

  test.each([
    ['Studio is closed', 'author', closedStudio],
    ['agent access is off', 'author', (home) => closedStudio(home, { enabled: false })],
    ["Studio's settings are cut off", 'author', async (home) => home.write((await closedStudio(home)).file, '{"port')],
    ["Studio's settings are UTF-16", 'agent changed author author', settingsInUtf16],
    ["Studio's settings are UTF-16 and read-only", 'author', async (home) => makeReadOnly(await settingsInUtf16(home))],
    ['the port is taken and the token is old', 'agent changed author author', takenPort],
    [
      "the port is taken, the token is old, and Studio's settings are read-only",
      'author',
      async (home) => makeReadOnly((await takenPort(home)).file),
    ],
    [
      "a running Studio's port is taken, and the file with the old token is read-only",
      'author',
      async (home) => {
        const studio = await startStudio(home, { port: (await startListener('mcp-server')).port });
        makeReadOnly(configure(home, 'claude-code', stale(studio)));
      },
    ],
  ])('%s: %s', async (_, steps, spoil) => {
    const home = makeHome();
    await spoil(home);
    expect((await followNext(home)).steps).toBe(steps);
  });

  describe('a limit that only the relay lifts', () => {
    function withLimit() {
      const { home, studio } = prepare();
      configure(home, 'codex', httpEntry('codex', studio));
      return home;
    }

    test.each(['blocked', 'no-answer'])(
      "is the author's once the copy was %s, until a trial passes",
      async (problem) => {
        const home = withLimit();
        const { steps, next } = await followNext(home, { copyProblem: problem });
        expect(steps).toBe('agent unchanged healthy author');
        expect(next).toMatchObject({
          step: expect.stringMatching(/security software/i),
          command: expect.stringMatching(/--fix$/),
        });

        expect((await run(home, {}, `${next.command} --yes`)).json.outcome).toBe('changed');
        expect(fs.readdirSync(relayFolder(hostIn(home)))).not.toContain('narraleaf.trial-failed');
        expect((await followNext(home)).steps).toBe('healthy');
      },
    );

    test("is the author's at once when the relay's folder cannot be made", async () => {
      const home = withLimit();
      home.write(relayFolder(hostIn(home)), '');
      expect((await followNext(home, { copyProblem: 'not-written' })).steps).toBe('author');
    });

    test('does not keep the agent from repairing another fault while the copy is blocked', async () => {
      const home = withLimit();
      await followNext(home, { copyProblem: 'blocked' });
      configure(home, 'claude-desktop', bridgeEntry('claude-desktop', '/gone/narraleaf-studio'));
      expect((await followNext(home, { copyProblem: 'blocked' })).steps).toBe('agent changed author author');
    });
  });
});

describe.skipIf(process.platform === 'win32')("one client's file is a link to another's", () => {
  function link(home, from, to, make = fs.symlinkSync) {
    const clients = declaredClients(home);
    const [linked, owner] = [from, to].map((id) => clients.find((client) => client.id === id));
    owner.write({});
    fs.mkdirSync(path.dirname(linked.file), { recursive: true });
    make(owner.file, linked.file);
    return { linked, owner };
  }

  test.each([
    ['trae', 'vscode', 'symlinkSync'],
    ['trae', 'vscode', 'linkSync'],
    ['vscode', 'cursor', 'symlinkSync'],
    ['kiro', 'zed', 'symlinkSync'],
  ])('the entry of %s is no misplaced entry of %s (%s)', async (from, to, make) => {
    const { home, studio } = prepare();
    const { linked } = link(home, from, to, fs[make]);
    linked.write({ narraleaf: linked.http(studio.url, bearer(studio.token)) });
    const { findings } = (await run(home, {})).json;
    expect(findings.filter(({ status }) => status === 'fail')).toEqual([]);
    expect(findings).toContainEqual(
      expect.objectContaining({ id: 'client.not-configured', status: 'note', clients: [to] }),
    );
    expect((await followNext(home)).steps).toMatch(PROGRESS);
  });

  test.each([
    ['cline', 'claude-code'],
    ['qwen', 'cursor'],
    ['mcporter', 'trae'],
  ])("%s and %s need different entries, and neither undoes the other's repair", async (from, to) => {
    const { home, studio } = prepare();
    const { owner } = link(home, from, to);
    owner.write({ narraleaf: owner.http(studio.url, bearer(OLD_TOKEN)) });
    const { steps, next } = await followNext(home, { env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' } });
    expect(steps).toBe('agent changed author author');
    expect(next.step).toContain('what repairs it for one app breaks it for the other');
    expect(home.read(owner.file)).not.toContain(OLD_TOKEN);
  });

  test.each([
    ['antigravity', 'gemini'],
    ['cline', 'trae'],
    ['kimi', 'mcporter'],
  ])('one repair serves both %s and %s', async (from, to) => {
    const { home, studio } = prepare();
    const { owner } = link(home, from, to);
    owner.write({ narraleaf: owner.http(studio.url, bearer(OLD_TOKEN)) });
    const { steps } = await followNext(home, { env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' } });
    expect(steps).toBe('agent changed author healthy');
  });
});
