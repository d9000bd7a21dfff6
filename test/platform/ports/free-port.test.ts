import { expect, test } from 'vitest';
import { findFreePort } from '../../../src/platform/ports/free-port.ts';
import { holdPort } from '../../support/system/network.ts';
import { makeToolHost } from '../../support/programs.ts';
import { startListener } from '../../support/studio.ts';
import { ENGLISH } from '../../support/system/windows-output.ts';

// Other tests may be using this machine's ports, so the tests here expect a free port within a range. Exact port
// numbers are checked in test/e2e/port, inside an isolated network namespace.

function windows({ dynamic = [49_152, 16_384], exclusions = [], rules = [] }) {
  const { host, tool } = makeToolHost('win32');
  tool('netsh', {
    dynamicport: ENGLISH.dynamic(...dynamic),
    excludedportrange: ENGLISH.excluded(...exclusions),
    portproxy: ENGLISH.portproxy(...rules),
  });
  return host;
}

const allBut = (start, end) => [
  [1024, start - 1],
  [end + 1, 65_535],
];
const foundIn = (start, end) => ({ kind: 'found', port: expect.toSatisfy((port) => start <= port && port <= end) });

test('a dynamic range that starts at 1024 is avoided', async () => {
  expect(await findFreePort(windows({ dynamic: [1024, 30_000] }))).toEqual(foundIn(31_024, 65_535));
});

test('the port that Studio is serving on counts as free, so that a second move stays put', async () => {
  const { port } = await startListener('hangs');
  expect(await findFreePort(windows({ exclusions: allBut(port, port) }), port)).toEqual({ kind: 'found', port });
});

test('when the dynamic range covers every port, the answer says so', async () => {
  expect(await findFreePort(windows({ dynamic: [1024, 64_512] }))).toEqual({
    ...foundIn(20_000, 32_767),
    dynamicRange: { start: 1024, end: 65_535 },
  });
});

test('excluded ranges are avoided, starred or not', async () => {
  const exclusions = [
    [1024, 23_000, '*'],
    [23_050, 65_535],
  ];
  expect(await findFreePort(windows({ exclusions }))).toEqual(foundIn(23_001, 23_049));
});

test('a port that fetch refuses, that a portproxy rule names or that is busy is never offered', async () => {
  const { port } = await holdPort();
  const rules = [['*', 24_000, '172.20.1.2', 80]];
  expect(await findFreePort(windows({ exclusions: allBut(6665, 6669) }))).toEqual({ kind: 'none' });
  expect(await findFreePort(windows({ exclusions: allBut(24_000, 24_000), rules }))).toEqual({ kind: 'none' });
  expect(await findFreePort(windows({ exclusions: allBut(port, port) }))).toEqual({ kind: 'none' });
});

test("without netsh the answer is outside every system's default range", async () => {
  expect(await findFreePort(makeToolHost('win32').host)).toEqual(foundIn(20_000, 32_767));
});

test("macOS's own range is avoided", async ({ skip }) => {
  skip(process.platform === 'win32', 'a stand-in for a Unix tool needs a Unix system');
  const { host, tool } = makeToolHost('darwin');
  tool('sysctl', { portrange: '10000\n30000\n' });
  expect(await findFreePort(host)).toEqual(foundIn(30_001, 65_535));
});
