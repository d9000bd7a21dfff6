import { expect, test } from 'vitest';
import { diagnose, homeWithStudio } from '../../support/clients.ts';
import { makeHome } from '../../support/home.ts';
import { logLine, writeLog } from '../../support/studio-files.ts';
import { writeProfile } from '../../support/studio.ts';

const pausedThen = (tool) => [logLine('story_apply paused in 1ms (codex)', 9), logLine(`${tool} ok in 8ms (codex)`, 5)];

test.for([
  ['scene_create', true],
  ['story_list', false],
])('with Studio closed, doctor and log agree on whether %s clears a pause', async ([tool, cleared]) => {
  const home = makeHome();
  writeProfile(home);
  writeLog(home, pausedThen(tool));
  expect((await diagnose(home)).finding('log.refusals') === undefined).toBe(cleared);
  expect((await home.run(['log', '--json'])).json.refusals).toMatchObject([{ code: 'paused', cleared }]);
});

test.for([
  ['acme__add', true],
  ['acme__list', false],
])("a running Studio says whether a plugin's %s is a write that clears a pause", async ([tool, cleared]) => {
  const { home } = await homeWithStudio({ projects: [{ name: 'garden', plugins: { acme: ['add', 'list'] } }] });
  writeLog(home, pausedThen(tool));
  expect((await diagnose(home)).finding('log.refusals') === undefined).toBe(cleared);
});

test('an exported Agent log says for itself which calls write', async () => {
  const home = makeHome();
  const rows = [
    { time: '2026-12-01T09:00:00Z', tool: 'story_apply', write: true, status: 'refused', code: 'frozen' },
    { time: '2026-12-01T09:01:00Z', tool: 'acme__add', write: true, status: 'ok', durationMs: 8 },
  ];
  const file = home.write('agent-log.jsonl', rows.map((row) => JSON.stringify(row)).join('\n'));
  expect((await home.run(['log', file, '--json'])).json.refusals).toMatchObject([{ code: 'frozen', cleared: true }]);
});
