import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { clientOf } from '../../../src/clients/index.ts';
import { valueAt } from '../../../src/model/json.ts';
import { doJob, expectDone } from '../../real-clients/job/do-job.ts';
import { outlastLimit } from '../../real-clients/job/long-build.ts';
import { reach } from '../../real-clients/job/reach.ts';
import { connect } from '../../real-clients/job/stage.ts';
import { diagnose } from '../../support/clients.ts';
import { makeClientBench, PROJECT } from '../support/client-bench.ts';
import { BUILDS } from '../support/pc.ts';

const [PACKAGE, EXECUTABLE] = BUILDS;
const place = { cwd: PROJECT };

/**
 * The Windows setups to test: `[client, build of this CLI, code page, connection that setup should choose]`. The
 * `doctor --fix` test swaps the row's build and code page, so each client runs with both builds and both code pages.
 */
const PCS = [
  ['claude-code', EXECUTABLE, 936, 'http'],
  ['codex', EXECUTABLE, 932, 'relay'],
  ['opencode', PACKAGE, 932, 'relay'],
  ['gemini', PACKAGE, 936, 'relay'],
  ['qwen', EXECUTABLE, 936, 'relay'],
];

describe.for(PCS)('%s', ([id, build, codePage, connection]) => {
  test(`does the whole job after a plain setup ${build} in code page ${codePage}, until uninstall`, async () => {
    const pc = await makeClientBench(id, { build, codePage, studio: { oneAtATime: true } });
    const bench = await connect(id, pc, { place });
    const { home, entry } = bench;
    expect(bench.connection).toBe(connection);
    const { failures, finding } = await diagnose(home, ['--deep', '--client', id], place);
    expect(failures).toEqual([]);
    expect(finding(connection === 'relay' ? 'relay.answers' : 'client.deep-ok')?.clients).toEqual([id]);
    const asWritten = home.read(entry.file);

    expectDone(await doJob(bench, outlastLimit(id, bench)));

    // `outlastLimit` may have shortened the entry's timeout. Undo that, as `uninstall` does not remove an edited entry.
    if (connection === 'relay') home.write(entry.file, asWritten);
    expect((await home.run(['uninstall', '--yes', '--json'], place)).json.outcome).toBe('changed');
    expect((await diagnose(home, ['--client', id], place)).failures).toEqual(['client.not-configured']);
    expect(fs.existsSync(home.at('.narraleaf-doctor/relay'))).toBe(false);
  });

  const other = { build: BUILDS.find((each) => each !== build), codePage: codePage === 932 ? 936 : 932 };

  test(`connects again after --fix ${other.build} in code page ${other.codePage}, which undo takes back`, async () => {
    const bench = await connect(id, await makeClientBench(id, other), { place, flags: ['--transport', 'http'] });
    const { home, studio, entry } = bench;
    await studio.regenerateToken();
    // Claude Code, opencode and Qwen Code add settings to their config file as they run, so compare only the entry.
    const rewritesFile = ['claude-code', 'opencode', 'qwen'].includes(id);
    const readBack = () => (rewritesFile ? valueAt(home.readJson(entry.file), entry.path) : home.read(entry.file));
    const stale = readBack();
    const { failures, finding } = await diagnose(home, ['--deep', '--client', id], place);
    expect(failures).toEqual(['client.token-stale']);
    expect(finding('client.agrees')?.clients).toEqual(clientOf(id).connectionTest && [id]);

    expect((await home.run(['doctor', '--fix', '--yes', '--client', id], place)).exit).toBe(0);

    const { value } = await bench.play((view) => reach(view, 'lint', {}));
    expect(value).toContain('lint is done.');
    expect((await home.run(['undo', '--yes'], place)).exit).toBe(0);
    expect(readBack()).toEqual(stale);
  });
});
