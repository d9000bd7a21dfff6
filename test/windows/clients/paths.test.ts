import { expect, test } from 'vitest';
import { WINDOWS_PATH_ROWS } from '../../clients/observed/windows-paths.ts';
import { diagnose, httpEntry } from '../../support/clients.ts';
import { render } from '../../support/scenario.ts';
import { makeClientBench, PROJECT } from '../support/client-bench.ts';
import { BUILDS } from '../support/pc.ts';

const CLAUDE_ENV = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };

/** Whether the real client, started in `cwd`, gets through to Studio. */
const CONNECTS = {
  // `approve: false` omits Codex's approve-everything flag, which would make Codex trust the folder under test.
  codex: async (bench, cwd) => (await bench.turn('codex', { cwd, approve: false })).offered.includes('agent_status'),
  'claude-code': async (bench, cwd) =>
    /^narraleaf.* Connected/m.test((await bench.runClient(['mcp', 'list'], { cwd, env: CLAUDE_ENV })).output),
};

test.for(WINDOWS_PATH_ROWS)('we agree with $client about $title', async ({ client, files, connects, ...row }) => {
  const bench = await makeClientBench(client, { build: BUILDS[0] });
  const { home, studio, project } = bench;
  for (const [file, value] of Object.entries(files(project, httpEntry(client, studio)))) {
    home.write(file.replace(project, PROJECT).replaceAll('\\', '/'), render(file, value));
  }
  const cwd = row.cwd(project);
  const deep = client === 'codex' && /as it is|\?/.test(row.title);

  const { failures, finding } = await diagnose(home, ['--client', client, ...(deep ? ['--deep'] : [])], { cwd });

  expect({ connects: await CONNECTS[client](bench, cwd), failures }).toEqual({ connects, failures: row.failures });
  expect(finding('client.disabled') !== undefined).toBe(row.isBlocked);
  expect(finding('client.deep-ok') !== undefined).toBe(deep && connects);
});

test('a local entry that setup writes in c: serves Claude Code in C:, until --fix moves it and undo returns it', async () => {
  const bench = await makeClientBench('claude-code', { build: BUILDS[1], codePage: 936 });
  const { home, project } = bench;
  const inEditor = project.replace('C:', 'c:');
  const setUpIn = async (cwd) => (await home.run(['setup', 'claude-code', '--scope', 'local', '--json'], { cwd })).json;
  const connectsIn = (cwd) => CONNECTS['claude-code'](bench, cwd);

  expect((await setUpIn(inEditor)).outcome).toBe('changed');
  expect((await setUpIn(project)).outcome).toBe('unchanged');
  const { failures, warnings } = await diagnose(home, [], { cwd: project });
  expect([failures, warnings]).toEqual([[], expect.arrayContaining(['client.local-scope'])]);
  expect([await connectsIn(project), await connectsIn(home.named(''))]).toEqual([true, false]);

  expect((await home.run(['doctor', '--fix', '--yes'], { cwd: project })).exit).toBe(0);
  expect(home.readJson('.claude.json').projects[inEditor.replaceAll('\\', '/')].mcpServers).toEqual({});
  expect(await connectsIn(home.named(''))).toBe(true);

  expect((await home.run(['undo', '--yes'])).exit).toBe(0);
  expect([await connectsIn(project), await connectsIn(home.named(''))]).toEqual([true, false]);
});
