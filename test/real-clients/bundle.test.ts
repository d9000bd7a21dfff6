import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { installInDesktop, packBundle, startInDesktop, unpack } from '../mcpb/support.ts';
import { diagnose, homeWithStudio, userFile } from '../support/clients.ts';
import { GEMINI_TRUST } from '../support/scenario.ts';
import { expectDone, ROWS } from './job/do-job.ts';
import { makePlayer } from './job/player.ts';
import { reach } from './job/reach.ts';
import { SCENE, wholeJob } from './job/script.ts';
import { makeBench } from './support/bench.ts';

const bundle = await packBundle();
/** Claude Desktop's tool-call timeout. Its users report either 60 s or 240 s, so assume the shorter. */
const DESKTOP_LIMIT_MS = 60_000;
const CLAUDE_CODE_LIMIT_MS = 10_000;
const PLUGIN_SERVER = 'plugin_nl_narraleaf';
const SCRIPT = 'server/narraleaf.cjs';

async function outcomeOf(player, studio) {
  if (player.error) throw player.error;
  return { ...player.value, rows: (await studio.scene(SCENE)).rows, calls: await studio.calls() };
}

/** Makes the real Claude Code install a plugin called `nl`, from a plugin marketplace in the test's home folder. */
async function installInClaudeCode({ home }, manifest) {
  home.write('market/nl/.claude-plugin/plugin.json', { name: 'nl', version: '1.0.0', ...manifest });
  const plugins = [{ name: 'nl', source: './nl' }];
  home.write('market/.claude-plugin/marketplace.json', { name: 'market', owner: { name: 'test' }, plugins });
  const env = { ...home.env, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
  const plugin = (...args) =>
    execa(path.join(home.bin, 'claude'), ['plugin', ...args], {
      cwd: home.dir,
      env,
      extendEnv: false,
      stdin: 'ignore',
    });
  await plugin('marketplace', 'add', './market');
  await plugin('install', 'nl@market');
}

function installBundleInClaudeCode(bench) {
  bench.home.write('market/nl/narraleaf.mcpb', bundle);
  return installInClaudeCode(bench, { mcpServers: './narraleaf.mcpb' });
}

async function playInClaudeCode(bench, script, env) {
  const player = makePlayer(script);
  await bench.turn('claude-code', { server: PLUGIN_SERVER, decide: player.decide, env, limitMs: 240_000 });
  return player;
}

test("the bundle does the whole job under a stand-in for Claude Desktop's host, on Node.js 24", async () => {
  const { home, studio } = await homeWithStudio({ oneAtATime: true });
  await studio.setScene(SCENE, ROWS);
  await studio.setDelays({ build: DESKTOP_LIMIT_MS + 1000 });
  const relay = await startInDesktop(home, installInDesktop(home, bundle), { node: process.env.NARRALEAF_NODE_24 });
  const tools = (await relay.toolNames()).map((name) => ({ name, fullName: name }));

  const player = makePlayer(wholeJob);
  const results = [];
  for (let call; (call = player.decide({ tools, results }));) {
    results.push((await relay.call(call.tool.name, call.args, { timeout: DESKTOP_LIMIT_MS })).text);
  }

  expectDone(await outcomeOf(player, studio));
  expect(player.calls).toEqual(expect.arrayContaining(['studio_more', 'studio_wait']));
  expect(relay.errors).toEqual([]);
});

test('the bundle does the whole job as a Claude Code plugin, and setup adds no entry beside it', async () => {
  const bench = await makeBench({ oneAtATime: true });
  const { home, studio } = bench;
  await installBundleInClaudeCode(bench);
  await studio.setScene(SCENE, ROWS);
  await studio.setDelays({ build: CLAUDE_CODE_LIMIT_MS + 2000 });
  expect(await home.run(['setup', 'claude-code'])).toMatchObject({ exit: 0 });
  expect(home.readJson(userFile(home, 'claude-code')).mcpServers?.narraleaf).toBeUndefined();

  const player = await playInClaudeCode(bench, wholeJob, { MCP_TOOL_TIMEOUT: String(CLAUDE_CODE_LIMIT_MS) });

  expectDone(await outcomeOf(player, studio));
  const { failures, warnings, finding } = await diagnose(home, ['--client', 'claude-code']);
  expect({ failures, warnings }).toEqual({ failures: [], warnings: [] });
  expect(finding('client.ok')).toMatchObject({ scope: 'plugin', details: { transport: 'relay', seen: 'called' } });
  expect((await home.run(['uninstall', '--yes'])).stdout).toContain('"nl" stays in Claude Code');
});

test("Claude Code's rule for one of the plugin's tools holds in studio_write, also beside a user entry", async () => {
  const bench = await makeBench();
  const { home, studio } = bench;
  await home.run(['setup', 'claude-code', '--transport', 'relay']);
  await installBundleInClaudeCode(bench);
  home.write('work/.claude/settings.json', { permissions: { deny: [`mcp__${PLUGIN_SERVER}__build`] } });
  // A relay that first starts while Studio is closed offers `studio_write`, a tool that calls any Studio tool by name.
  // This test needs that tool, so quit Studio now.
  await studio.quit();

  const player = await playInClaudeCode(bench, function* () {
    const carry = (name) => [`mcp__${PLUGIN_SERVER}__studio_write`, { name, arguments: {} }];
    return [yield carry('build'), yield carry('story_apply')];
  });

  expect(player.error).toBeUndefined();
  expect(player.value[0]).toMatch(/the author's settings in this app do not allow/);
  expect(player.value[1]).toMatch(/studio_doctor/);
});

test('doctor agrees with Claude Code on a bundle that is not unpacked yet, and on one that has lost its script', async () => {
  const bench = await makeBench();
  const { home } = bench;
  await installBundleInClaudeCode(bench);
  const cache = home.at('.claude/plugins/mcpb');
  const verdicts = () => verdictsOn(bench, 'claude-code', PLUGIN_SERVER);

  fs.rmSync(cache, { recursive: true });
  expect(await verdicts()).toEqual({ isCalled: true, failures: [], transport: 'relay' });

  removeScripts(cache);
  expect(await verdicts()).toEqual({ isCalled: false, failures: ['relay.cannot-start'], transport: undefined });
});

/** Runs `doctor` and then the real client. Returns the diagnosis, and whether the client's tool call reached Studio. */
async function verdictsOn({ home, studio, turn }, client, server) {
  const { failures, finding } = await diagnose(home, ['--client', client], { cwd: home.folder('work') });
  const earlier = (await studio.calls()).length;
  const player = makePlayer((view) => reach(view, 'lint', {}));
  await turn(client, { server, decide: player.decide });
  const isCalled = (await studio.calls()).slice(earlier).some(({ name }) => name === 'lint');
  return { isCalled, failures, transport: finding('client.ok')?.details.transport };
}

function removeScripts(folder) {
  const scripts = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(SCRIPT));
  for (const name of scripts) fs.rmSync(path.join(folder, name));
}

const relayAt = (script, more) => ({ narraleaf: { command: 'node', args: [script, 'relay'], ...more } });

function installInCodex({ home, layOut }, files) {
  const root = unpack(home, bundle, '.codex/plugins/cache/market/nl/local');
  for (const [name, content] of Object.entries(files)) home.write(path.join(root, name), content);
  const config = { mcp_optional_startup_grace_ms: 60_000, plugins: { 'nl@market': { enabled: true } } };
  layOut({ files: { '.codex/config.toml': config } });
}

const PLUGINS = [
  {
    client: 'claude-code',
    form: '${CLAUDE_PLUGIN_ROOT}',
    server: PLUGIN_SERVER,
    install(bench) {
      unpack(bench.home, bundle, 'market/nl');
      return installInClaudeCode(bench, { mcpServers: relayAt(`\${CLAUDE_PLUGIN_ROOT}/${SCRIPT}`) });
    },
  },
  {
    client: 'gemini',
    form: '${extensionPath}',
    install({ home, layOut }) {
      unpack(home, bundle, '.gemini/extensions/nl');
      const manifest = { name: 'nl', version: '1.0.0', mcpServers: relayAt(`\${extensionPath}\${/}${SCRIPT}`) };
      layOut({ files: { ...GEMINI_TRUST, '.gemini/extensions/nl/gemini-extension.json': manifest } });
    },
  },
  {
    client: 'codex',
    form: 'a cwd of "."',
    install: (bench) =>
      installInCodex(bench, {
        '.codex-plugin/plugin.json': { name: 'nl' },
        '.mcp.json': { mcpServers: relayAt(`./${SCRIPT}`, { cwd: '.' }) },
      }),
  },
  {
    client: 'codex',
    form: 'the Agent Plugins format',
    install: (bench) =>
      installInCodex(bench, {
        'plugin.json': { $schema: 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json', name: 'nl' },
        'mcp.json': {
          $schema: 'https://agent-plugins.org/schemas/1.0.0/mcp.schema.json',
          mcpServers: relayAt(`\${PLUGIN_ROOT}/${SCRIPT}`, { type: 'stdio' }),
        },
      }),
  },
];

for (const { client, form, server, install } of PLUGINS) {
  test(`doctor agrees with ${client} on a relay in a plugin that uses ${form}, with and without its script`, async () => {
    const bench = await makeBench();
    const { home } = bench;
    await install(bench);
    const verdicts = () => verdictsOn(bench, client, server);

    expect(await verdicts()).toEqual({ isCalled: true, failures: [], transport: 'relay' });

    removeScripts(home.dir);
    expect(await verdicts()).toEqual({ isCalled: false, failures: ['relay.cannot-start'], transport: undefined });
  });
}
