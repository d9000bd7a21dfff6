import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { clientOf } from '../../src/clients/index.ts';
import { createReader } from '../../src/clients/reading/reader.ts';
import { viewFromFolder } from '../../src/clients/resolving/folder-view.ts';
import { changeValues } from '../../src/config-file/edit.ts';
import { hostIn } from '../support/changes.ts';
import { CLI } from '../support/home.ts';
import { GALLERY, startStudio } from '../support/studio.ts';
import { reach } from './job/reach.ts';
import { editEntry, setUp } from './job/stage.ts';
import { expectExplainedAs } from './support/explained.ts';

// Tests of `narraleaf relay` in real agent clients. The main end-to-end scenario is in whole-job.test.ts.

const RELAY = ['--transport', 'relay'];
const DENIED = "not sent: the author's settings in this app do not allow";
/** Well over the one second that Codex waits by default for a server to start. */
const SLOW_START_MS = 4000;

const calling = (name, args = {}) =>
  function* (view) {
    return yield* reach(view, name, args);
  };

/** Overwrites the relay script that `setup` installed with one that waits SLOW_START_MS and then starts the relay. */
function slowDown(bench) {
  const start = `import(${JSON.stringify(pathToFileURL(CLI[1]).href)})`;
  fs.writeFileSync(bench.entry.value.args[0], `setTimeout(() => ${start}, ${SLOW_START_MS});`);
}

test.each(['user', 'project'])('Codex waits for a slow relay that setup wrote at %s scope', async (scope) => {
  const trust = (home) => ({ '.codex/config.toml': { projects: { [home.at('work')]: { trust_level: 'trusted' } } } });
  const bench = await setUp('codex', { flags: [...RELAY, '--scope', scope], files: trust });
  slowDown(bench);

  expect((await bench.turn('codex', { tool: 'build' })).result).toContain('build is done.');
});

test.each(['program', 'copy'])("Codex takes its turn when the relay's %s is missing", async (missing) => {
  const bench = await setUp('codex', { flags: RELAY });
  if (missing === 'copy') fs.rmSync(bench.entry.value.args[0]);
  else editEntry(bench, { command: bench.home.at('gone') });

  expect(await bench.turn('codex')).toMatchObject({ exit: 0, asked: true, offered: [] });
});

test('Claude Code denies build and starts before Studio, and the relay refuses a build through studio_write', async () => {
  const files = () => ({ 'work/.claude/settings.json': { permissions: { deny: ['mcp__narraleaf__build'] } } });
  const bench = await setUp('claude-code', { flags: RELAY, files });
  await bench.studio.quit();
  let studio;

  const { results } = await bench.turn('claude-code', {
    async decide({ tools, results: soFar }) {
      const tool = tools.find(({ name }) => name === 'mcp__narraleaf__studio_write');
      if (soFar.length === 1) studio ??= await startStudio(bench.home);
      return tool && soFar.length < 2 && { tool, args: { name: 'build', arguments: {} } };
    },
  });

  expect(results[0]).toContain(DENIED);
  // Once Studio has started, the relay stops offering `studio_write`. So the second call to that tool is either denied,
  // or fails with "No such tool" if Claude Code has already refreshed its tool list.
  expect(results[1]).toMatch(new RegExp(`${DENIED}|No such tool`));
  expect(await studio.calls()).toEqual([]);
});

test("MCPorter starts a project's relay in another folder, and the relay still obeys the project's filter", async () => {
  const bench = await setUp('mcporter', { flags: [...RELAY, '--scope', 'project'] });
  editEntry(bench, { blockedTools: ['build'] });

  const { value } = await bench.play(function* (view) {
    return [
      yield* reach(view, 'studio_write', { name: 'build' }),
      yield* reach(view, 'studio_write', { name: 'lint' }),
    ];
  });

  expect(value).toEqual([expect.stringContaining(DENIED), expect.stringContaining('lint is done.')]);
});

test.each([
  ['http', 'wait_for_previous'],
  ['relay', 'build is done.'],
])("over %s, a call with Gemini CLI's wait_for_previous is answered with: %s", async (transport, answer) => {
  const bench = await setUp('gemini', { flags: ['--transport', transport] });

  const { result, prompt } = await bench.turn('gemini', { tool: 'build', args: { wait_for_previous: true } });

  expect(prompt).toContain('"wait_for_previous":{');
  expect(result).toContain(answer);
});

test("once pre-approved, CodeBuddy calls without asking, and still obeys the author's deny rule", async () => {
  const permissions = { allow: ['mcp__narraleaf'], deny: ['mcp__narraleaf__lint'] };
  const bench = await setUp('codebuddy', {
    flags: RELAY,
    files: () => ({ '.codebuddy/settings.json': { permissions } }),
  });
  const unattended = (script) => bench.play(script, { approve: false });
  expect((await unattended(calling('build'))).value).toContain('Permission to use DeferExecuteTool has been denied');

  const reader = createReader(hostIn(bench.home));
  const client = clientOf('codebuddy');
  const [server] = viewFromFolder(reader, client, {
    profileDir: bench.home.profileDir,
    standardProfileDir: bench.home.profileDir,
  }).servers;
  for (const { target, path, value } of client.toolUse.preApproval(reader, server))
    fs.writeFileSync(target.file, changeValues(fs.readFileSync(target.file), target.syntax, [{ path, value }]));

  await unattended(function* (view) {
    yield* reach(view, 'build', {});
    yield* reach(view, 'lint', {});
  });
  const byCodeBuddy = (await bench.studio.calls()).filter((call) => call.client !== 'narraleaf-doctor');
  expect(byCodeBuddy).toMatchObject([{ name: 'build', outcome: 'ok' }]);
});

test.each(['codex', 'opencode', 'gemini'])(
  "%s cuts a call off at the limit under its declared key, if the relay's waiting is off",
  async (id) => {
    const bench = await setUp(id, { flags: RELAY, studio: { delays: { build: 60_000 } } });
    const { key, unitMs } = clientOf(id).toolUse.callLimit.setting;
    const words = id === 'opencode' ? 'command' : 'args';
    editEntry(bench, { [key]: 5000 / unitMs, [words]: [...bench.entry.value[words], '--wait-limit=0'] });

    const cutOff = await bench.turn(id, { tool: 'build' });

    expect(cutOff).toMatchObject({ calls: ['build'], result: expect.stringMatching(/timed out/i) });
    await expectExplainedAs(bench.home, cutOff.result, 'client.call-limit');
  },
);

test('with Studio closed, Codex gives the model the diagnosis', async () => {
  const bench = await setUp('codex', { flags: RELAY });
  await bench.studio.quit();

  expect((await bench.turn('codex', { tool: 'studio_doctor' })).result).toMatch(
    /Studio is not open.*studio.not-running/,
  );
});

test.each([
  ['http', 'narraleaf_gallery__list', []],
  ['relay', 'narraleaf_gallery-list', [{ name: 'narraleaf_gallery__list', outcome: 'ok' }]],
])("over %s, Grok's call of the plugin tool %s reaches Studio as %j", async (transport, name, calls) => {
  const studio = { projects: [{ name: 'garden', plugins: GALLERY }] };
  const bench = await setUp('grok', { flags: ['--transport', transport], studio });

  await bench.play(calling(name));

  expect((await bench.studio.calls()).filter((call) => call.name !== 'agent_status')).toMatchObject(calls);
});
