import { expect, test } from 'vitest';
import { Secret } from '../../src/model/secret.ts';
import { probeStudio } from '../../src/studio/endpoint/probe.ts';
import { poolOn } from '../../src/studio/endpoint/recognise.ts';
import { makeHome } from '../support/home.ts';
import { BUILT_IN } from '../support/stand-in/tools.js';
import { startStudio } from '../support/studio.ts';

async function probeWith(dialect) {
  const studio = await startStudio(makeHome(), { dialect, projects: [{ name: '月の庭' }] });
  const probe = await probeStudio(poolOn(studio.port, new Secret(studio.token)));
  expect(await studio.sessions()).toEqual([]);
  return probe;
}

test.each([
  {},
  { sse: true },
  { pageSize: 10 },
  { wantsVersion: true },
  { sse: true, pageSize: 1, wantsVersion: true },
])('an endpoint that speaks as %j is read whole', async (dialect) => {
  expect(await probeWith(dialect)).toMatchObject({
    kind: 'serving',
    version: '2.0.0',
    tools: BUILT_IN.map(({ name }) => name),
    writeTools: BUILT_IN.filter(({ write }) => write).map(({ name }) => name),
    status: { projects: [{ name: '月の庭' }] },
  });
});

test('a tool list whose pages never end is a fault, not a short list', async () => {
  expect(await probeWith({ pageSize: 10, endlessPages: true })).toMatchObject({ stage: 'tools', problem: 'too-large' });
});
